package observe

import (
	"cmp"
	"encoding/json"
	"hash/maphash"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/xslices"
)

const (
	maxLabel = 60 // characters
	blank    = "·"
)

var (
	labelSeed = maphash.MakeSeed()
	// flatBoards gives the columns of a board by the number of its cells.
	flatBoards = map[int]int{9: 3, 16: 4, 25: 5, 36: 6, 42: 7, 49: 7, 64: 8, 81: 9, 100: 10}
	isWord     = regexp.MustCompile(`^[A-Za-z][a-z ]+( [A-Z][a-z]+)*$`)
	onlyMarks  = regexp.MustCompile(`^(?i)[xo ]+$`)
)

func cellText(v value) string {
	text := v.plain()
	if v.kind == number && v.number == math.Trunc(v.number) {
		text = strings.TrimSuffix(text, ".0")
	}
	if strings.TrimSpace(text) == "" || text == "None" {
		return blank
	}
	return text
}

// cellsOf returns the cells of a string, or of a list of single values.
func cellsOf(v value) (cells []string) {
	if v.kind == str {
		for _, r := range v.plain() {
			cells = append(cells, cmp.Or(strings.TrimSpace(string(r)), blank))
		}
		return cells
	}
	for _, part := range v.parts {
		if !part.isScalar() || part.kind == gap || part.kind == knownState {
			return nil
		}
		cells = append(cells, cellText(part))
	}
	return cells
}

// rowsOf returns the rows of a value that has the shape of a board, or nil.
func rowsOf(v value) (rows [][]string) {
	if v.kind == dict && len(v.parts) > 0 && strings.HasPrefix(v.parts[0].name, "(") {
		return rowsOfMap(v)
	}
	if v.kind != sequence && v.kind != str && v.kind != dict || v.kind == str && isWord.MatchString(v.plain()) && !onlyMarks.MatchString(v.plain()) {
		return nil
	}
	if cells := cellsOf(v); flatBoards[len(cells)] > 0 {
		return slices.Collect(slices.Chunk(cells, flatBoards[len(cells)]))
	}
	if v.kind != sequence || len(v.parts) < 2 {
		return nil
	}
	for _, part := range v.parts {
		row := cellsOf(part)
		if part.kind != sequence && (part.kind != str || len(v.parts) < 3) || len(row) < 3 || len(rows) > 0 && len(row) != len(rows[0]) {
			return nil
		}
		rows = append(rows, row)
	}
	return rows
}

// rowsOfMap draws a dictionary whose keys are rows and columns.
func rowsOfMap(v value) (rows [][]string) {
	const most = 20
	width := 0
	for _, part := range v.parts {
		at, isCell := cellOf(parseValue(part.name))
		if !isCell || at.X >= most || at.Y >= most || !part.isScalar() {
			return nil
		}
		for len(rows) <= int(at.Y) {
			rows = append(rows, slices.Repeat([]string{blank}, most))
		}
		rows[int(at.Y)][int(at.X)] = cellText(part)
		width = max(width, int(at.X)+1)
	}
	for i := range rows {
		rows[i] = rows[i][:width]
	}
	return rows
}

// cellOf reads a pair of whole numbers as a row and a column.
func cellOf(v value) (scene.Point, bool) {
	isAxis := func(part value) bool {
		return part.kind == number && part.number == math.Trunc(part.number) && part.number >= 0
	}
	if v.kind != sequence || len(v.parts) != 2 || !isAxis(v.parts[0]) || !isAxis(v.parts[1]) {
		return scene.Point{}, false
	}
	return scene.Point{X: v.parts[1].number, Y: v.parts[0].number}, true
}

// compact writes a value without blanks, quotes, or the names of classes and fields.
func compact(v value) string {
	if v.isScalar() {
		return v.plain()
	}
	parts := make([]string, len(v.parts))
	for i, part := range v.parts {
		parts[i] = compact(part)
		if v.kind == dict {
			parts[i] = part.name + ":" + parts[i]
		}
	}
	switch {
	case v.kind == set || v.kind == dict:
		return "{" + strings.Join(parts, ",") + "}"
	case len(parts) == 1 && !v.parts[0].isScalar():
		return parts[0]
	}
	return "(" + strings.Join(parts, ",") + ")"
}

// labelOf names a state in a few characters.
func labelOf(v value) string {
	rows := rowsOf(v)
	if rows == nil {
		return shorten(compact(v), maxLabel)
	}
	return labelOfRows(rows)
}

func labelOfRows(rows [][]string) string {
	between := ""
	if slices.ContainsFunc(slices.Concat(rows...), func(cell string) bool { return utf8.RuneCountInString(cell) > 1 }) {
		between = " "
	}
	texts := xslices.Map(rows, func(row []string) string { return strings.Join(row, between) })
	return shorten(strings.Join(texts, "/"), maxLabel)
}

// cellAt returns a blank for a place outside the rows.
func cellAt(rows [][]string, y, x int) string {
	if y < len(rows) && x < len(rows[y]) {
		return rows[y][x]
	}
	return blank
}

// changeOf names a board by the one cell in which it differs from its parent's, as in "X at 5,3", or returns "".
func changeOf(rows, before [][]string) (change string) {
	for y, row := range rows {
		for x, cell := range row {
			if cell == cellAt(before, y, x) {
				continue
			}
			if change != "" {
				return ""
			}
			change = cell + " at " + strconv.Itoa(y) + "," + strconv.Itoa(x)
		}
	}
	return change
}

func shorten(text string, most int) string {
	if utf8.RuneCountInString(text) > most {
		return string([]rune(text)[:most-1]) + ellipsis
	}
	return text
}

// linesOf writes a state that is no board with one part in each row.
func linesOf(v value) (rows [][]string) {
	if v.isScalar() || len(v.parts) < 2 || len(v.parts) > 12 {
		return [][]string{{shorten(v.plain(), maxLabel)}}
	}
	if v.kind == sequence && len(v.text) <= 24 && cellsOf(v) != nil {
		return [][]string{cellsOf(v)}
	}
	for _, part := range v.parts {
		text := part.text
		if v.kind == object || v.kind == dict {
			text = part.name + ": " + text
		}
		rows = append(rows, []string{shorten(text, maxLabel)})
	}
	return rows
}

// tableOf draws a state, and marks what differs from its parent, which may be missing.
func tableOf(v, parent value) (cells [][]scene.Cell) {
	rows, before := rowsOf(v), rowsOf(parent)
	if rows == nil {
		rows, before = linesOf(v), linesOf(parent)
	}
	for y, row := range rows {
		cells = append(cells, make([]scene.Cell, len(row)))
		for x, text := range row {
			cells[y][x] = scene.Cell{Text: text, Changed: parent.kind != missing && text != cellAt(before, y, x)}
		}
	}
	return cells
}

// Label names a state in a few characters, given its text in Python's syntax.
func Label(text string) string { return labelOf(parseValue(text)) }

// Scene draws the last of a path of states that no game knows, given their texts.
func Scene(path []string) scene.Scene { return lastOf(drawer{}, path, parseValue) }

// drawer draws states that no game knows.
type drawer struct {
	// board is the game's position, which is shown in place of a state that has no rows. Its Width is 0 if there is no game.
	board scene.Scene
}

func (d drawer) scene(v, parent value) scene.Scene {
	if d.board.Width > 0 && rowsOf(v) == nil || v.kind == missing {
		return d.board
	}
	cells := tableOf(v, parent)
	return scene.Scene{Board: scene.Table, Width: len(cells[0]), Height: len(cells), Cells: cells}
}

// lastOf draws the last state of a path.
func lastOf[N any](d drawer, path []N, state func(N) value) scene.Scene {
	var parent value
	if len(path) > 1 {
		parent = state(path[len(path)-2])
	}
	return d.scene(state(path[len(path)-1]), parent)
}

// labelModel is the model for a program that names its states in events, in Python's syntax or in any words.
func labelModel(d drawer) Model[string] {
	decode := func(state json.RawMessage) (label string, err error) {
		err = json.Unmarshal(state, &label)
		return label, err
	}
	state := func(label string) value {
		if v := parseValue(label); v.text == label && label != "" {
			return v
		}
		return value{kind: word, text: cmp.Or(label, "start")}
	}
	label := func(label string) string { return labelOf(state(label)) }
	return Model[string]{
		Decode: decode,
		Apply: func(_ string, e Event) (Step[string], error) {
			label, err := decode(e.State)
			return Step[string]{State: label}, err
		},
		Successors: func(_ string, e Event) []Step[string] {
			return xslices.Map(e.Successors, func(label string) Step[string] { return Step[string]{State: label} })
		},
		ToMove: func(string) adversarial.Player { return adversarial.Max },
		Search: lens.SearchAdapter[string]{
			Label:    label,
			Identity: func(label string) uint64 { return maphash.String(labelSeed, label) },
			Scene:    func(path []string) scene.Scene { return lastOf(d, path, state) },
		},
		Tree: lens.TreeAdapter[string]{
			Label: label,
			Scene: func(path []string, _ iter.Seq2[string, lens.TreeNode]) scene.Scene { return lastOf(d, path, state) },
		},
	}
}
