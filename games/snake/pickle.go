package snake

import (
	"bufio"
	"encoding/binary"
	"io"
	"iter"
	"math"

	"github.com/frontier/frontier/games"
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

// ExportForm is as for games.Exporter. The signature tells a record from a pickled model.
func (r *rules) ExportForm() (extension, signature string) { return ".pickle", "record_format_version" }

// Export writes the course's record: every scene, and the answer to each.
//
// A full game has tens of millions of body cells, so it is streamed, and each cell's
// tuple is written once and then referred to. Python then holds it once too.
func (r *rules) Export(w io.Writer, positions iter.Seq[games.State]) error {
	p := pickler{out: bufio.NewWriter(w), texts: map[string]int{}, pairs: map[Cell]int{}}
	p.write(opProtocol, 2, opDict, opMark)
	p.text("record_format_version")
	p.number(opInt, 2)
	p.text("ml")
	p.write(opDict, opMark)
	p.text("scene_info")
	p.write(opList)
	var answers []games.Action
	for position := range positions {
		t := position.(*table)
		p.scene(t.state.SceneInfo())
		p.write(opAppend)
		answers = append(answers, t.answer)
	}
	p.text("command")
	p.write(opList, opMark)
	for _, answer := range answers[1:] {
		switch answer := answer.(type) {
		case Direction:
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
	pairs map[Cell]int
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

func (p *pickler) pair(c Cell) {
	if n, known := p.pairs[c]; known {
		p.recall(n)
		return
	}
	p.number(opInt, c.X)
	p.number(opInt, c.Y)
	p.write(opPair)
	p.pairs[c] = p.remember()
}

func (p *pickler) scene(s SceneInfo) {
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
