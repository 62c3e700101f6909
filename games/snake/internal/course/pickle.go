package course

import (
	"bufio"
	"encoding/binary"
	"io"
	"iter"
	"math"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/snake/internal/rules"
)

// The opcodes of Python's pickle format, protocol 2, as its pickletools module lists them.
const (
	opProtocol = 0x80
	opStop     = '.'
	opMark     = '('
	opDict     = '}'
	opSetItems = 'u'
	opList     = ']'
	opAppend   = 'a'
	opAppends  = 'e'
	opPair     = 0x86
	opNone     = 'N'
	opInt      = 'J'
	opText     = 'X'
	opPut      = 'r'
	opGet      = 'j'
	opGetEarly = 'h'
)

// PickleSignature is near the start of every record, and tells it from a pickled model.
const PickleSignature = "record_format_version"

// WritePickle writes the course's record from each position and the answer that led to it.
//
// A full game has tens of millions of body cells, so it is streamed, and each cell's
// tuple is written once and then referred to. Python then holds it once too.
func WritePickle(w io.Writer, positions iter.Seq2[*rules.State, games.Action]) error {
	p := pickler{out: bufio.NewWriter(w), texts: map[string]int{}, pairs: map[rules.Cell]int{}}
	p.write(opProtocol, 2, opDict, opMark)
	p.text(PickleSignature)
	p.number(opInt, 2)
	p.text("ml")
	p.write(opDict, opMark)
	p.text("scene_info")
	p.write(opList)
	var answers []games.Action
	for s, answer := range positions {
		p.scene(s.SceneInfo())
		p.write(opAppend)
		answers = append(answers, answer)
	}
	p.text("command")
	p.write(opList, opMark)
	for _, answer := range answers[1:] {
		switch answer := answer.(type) {
		case rules.Direction:
			p.text(answer.String())
		case string:
			p.text(answer)
		default:
			p.write(opNone)
		}
	}
	p.write(opNone, opAppends, opSetItems, opSetItems, opStop)
	return p.out.Flush()
}

// pickler writes values, and remembers the number under which Python has each.
type pickler struct {
	out   *bufio.Writer // which keeps any error for Flush
	texts map[string]int
	pairs map[rules.Cell]int
}

func (p *pickler) write(codes ...byte) { _, _ = p.out.Write(append(p.out.AvailableBuffer(), codes...)) }

func (p *pickler) number(code byte, n int) {
	_, _ = p.out.Write(binary.LittleEndian.AppendUint32(append(p.out.AvailableBuffer(), code), uint32(n)))
}

func (p *pickler) remember() int {
	n := len(p.texts) + len(p.pairs)
	p.number(opPut, n)
	return n
}

func (p *pickler) recall(n int) {
	if n <= math.MaxUint8 {
		p.write(opGetEarly, byte(n))
	} else {
		p.number(opGet, n)
	}
}

func (p *pickler) text(s string) {
	if n, known := p.texts[s]; known {
		p.recall(n)
		return
	}
	p.number(opText, len(s))
	p.write([]byte(s)...)
	p.texts[s] = p.remember()
}

func (p *pickler) pair(c rules.Cell) {
	if n, known := p.pairs[c]; known {
		p.recall(n)
		return
	}
	p.number(opInt, c.X)
	p.number(opInt, c.Y)
	p.write(opPair)
	p.pairs[c] = p.remember()
}

func (p *pickler) scene(s rules.SceneInfo) {
	p.write(opDict, opMark)
	p.text("frame")
	p.number(opInt, s.Frame)
	p.text("status")
	p.text(s.Status)
	p.text("snake_head")
	p.pair(s.Head)
	p.text("snake_body")
	p.write(opList, opMark)
	for _, c := range s.Body {
		p.pair(c)
	}
	p.write(opAppends)
	p.text("food")
	p.pair(s.Food)
	p.write(opSetItems)
}
