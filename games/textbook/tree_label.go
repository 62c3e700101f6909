package textbook

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/frontier/frontier/games/scene"
)

var (
	players = meanings(map[scene.Role]string{
		scene.Max:    "max, maximizer, maximiser, maximize, maximise, ▲, △",
		scene.Min:    "min, minimizer, minimiser, minimize, minimise, ▼, ▽",
		scene.Chance: "chance, random, exp, expect, expectation, avg, average, mean, ○, ◯",
	})
	// nameWord is a word of a name. It ends at anything but a letter, and where a capital follows a small letter.
	nameWord = regexp.MustCompile(`\p{Lu}*\p{Ll}+|\p{Lu}+|\p{So}`)
	// besidePlayer is a word that is often run together with a player, as in MINnode.
	besidePlayer = regexp.MustCompile(`node|player|agent|turn|move|level|layer|root`)
)

// playerInName returns the player of a name such as MIN1, MinNode or MIN's turn, or 0 if it names none or several.
func playerInName(name string) (player scene.Role) {
	for _, word := range nameWord.FindAllString(name, -1) {
		named := players[besidePlayer.ReplaceAllString(strings.ToLower(word), "")]
		if named != 0 && player != 0 && named != player {
			return 0
		}
		player = cmp.Or(player, named)
	}
	return player
}

func playerOf(t token) scene.Role {
	if t.number || !t.isText() {
		return 0
	}
	return players[strings.TrimPrefix(t.lower(), ".")]
}

// describesPlayer reports whether a phrase says whose turn it is, as in `MIN's turn` or `player MIN`.
func describesPlayer(p phrase) bool {
	rest := besidePlayer.ReplaceAllString(strings.ToLower(p.String()), "")
	rest = strings.NewReplacer("'s", "", "’s", "", " to ", "").Replace(rest)
	return players[strings.Trim(rest, " -_")] != 0 && playerInName(p.String()) != 0
}

// isChanceMark reports whether a phrase starts with p=0.5.
func isChanceMark(p phrase) bool {
	word := p.at(0).text
	return (word == "p" || word == "P" || word == "prob" || word == "probability") && p.at(1).is("=") && p.at(2).number
}

func isMarker(t token) bool { return t.is(":=") || t.isArrow() }

// label reads what stands before a node's value or list: any of a probability, a name, a player and h=ESTIMATE.
func (r *branchReader) label(b *branch) error {
	for len(r.rest) > 0 {
		more, err := r.labelPart(b)
		if err != nil || !more {
			return err
		}
	}
	return nil
}

// labelPart reads the next part of a label, and reports whether there was one.
func (r *branchReader) labelPart(b *branch) (bool, error) {
	p := r.rest
	t := p[0]
	complete := b.name != "" && (b.marker.text != "" || r.wordsApart)
	switch {
	case t.number && isMarker(p.at(1)) && b.name == "" && !b.hasChance:
		r.take(2)
		return true, b.setChance(t)
	case t.isWhole() && isMarker(p.at(1)) && b.name != "" && b.marker.text == "": // Move 1:
		return true, b.addWord(r.take(1))
	case t.number:
		return false, nil
	case isChanceMark(p) && !b.hasChance && (b.name != "" || b.kind != 0 || t.text != "P" && !r.atEnd(3) && !isMarker(p.at(4))):
		r.take(3)
		return true, b.setChance(p[2])
	case r.isEstimate(b):
		r.take(3)
		return true, b.setEstimate(p[2])
	case t.is("([") && r.isNote(b):
		note := branchReader{rest: p[1 : p.after(0)-1]}
		r.take(p.after(0))
		return true, note.note(b)
	case isMarker(t):
		if b.name != "" || b.kind != 0 {
			b.marker = t
		}
		r.take(1)
		return true, nil
	case playerOf(t) != 0 && (!complete || !r.wordsApart):
		r.take(1)
		if strings.EqualFold(r.rest.at(0).text, "node") {
			r.take(1)
		}
		return true, b.setPlayer(t, playerOf(t))
	case t.isWord() && !complete:
		return true, b.addWord(r.take(1))
	}
	return false, nil
}

// isEstimate tells h=4 before a list from a leaf that is called h.
func (r *branchReader) isEstimate(b *branch) bool {
	p := r.rest
	if p[0].text != "h" || !p.at(1).is("=") || !p.at(2).isText() || b.hasEstimate {
		return false
	}
	named := b.name != "" && b.marker.text == "" && !r.wordsApart
	return named || b.kind != 0 || p.at(3).is(openers) || playerOf(p.at(3)) != 0 || p.at(3).isWord() && p.at(4).is("[")
}

// isNote reports whether the brackets that come next hold only a player, a probability or an estimate, as in `B (MIN)`.
func (r *branchReader) isNote(b *branch) bool {
	const longest = 12
	end := r.rest[:min(len(r.rest), longest)].after(0)
	if !r.rest[:end].isGroup() || !r.rest[end-1].is(closers) {
		return false
	}
	followed := !r.atEnd(end) || end == len(r.rest) && b.name != ""
	return every(r.rest[1:end-1].items(), func(item phrase) bool {
		isPlayer := playerOf(item[0]) != 0 && (len(item) == 1 || len(item) == 2 && item[1].lower() == "node") || r.rest[0].is("(") && b.name != "" && describesPlayer(item)
		isValue := len(item) == 3 && (isChanceMark(item) || item[0].text == "h" && item[1].is("="))
		return isPlayer || isValue && r.rest[0].is("(") && followed
	})
}

func (r *branchReader) note(b *branch) (err error) {
	for _, item := range r.rest.items() {
		switch {
		case isChanceMark(item):
			err = b.setChance(item[2])
		case item[0].text == "h":
			err = b.setEstimate(item[2])
		default:
			err = b.setPlayer(item[0], playerInName(item.String()))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *branch) setChance(t token) (err error) {
	if b.hasChance {
		return t.errorf("a node has two probabilities; keep one")
	}
	b.hasChance = true
	b.chance, err = t.probability()
	return err
}

func (b *branch) setEstimate(t token) (err error) {
	if b.hasEstimate {
		return t.errorf("a node has two estimates; keep one")
	}
	b.hasEstimate = true
	b.value, err = t.value("an estimate")
	return err
}

func (b *branch) setPlayer(t token, player scene.Role) error {
	if b.typedKind() != 0 && b.kind != player {
		return t.errorf("a node has two players; keep one of max, min and chance")
	}
	b.kind = player
	b.kindFromName = false
	return nil
}

// addWord adds a word to the branch's name.
func (b *branch) addWord(t token) (err error) {
	if t.kind == wordToken && !strings.ContainsFunc(t.text, isNameSign) {
		return t.errorf("%q has no place in a tree; %s", brief(t.text), treeForm)
	}
	t.text = b.name + " " + strings.TrimPrefix(t.text, ".") // LaTeX's qtree puts a point before a label
	b.name, err = phrase{t}.name()
	if b.typedKind() == 0 {
		b.kind = playerInName(b.name)
		b.kindFromName = b.kind != 0
	}
	return err
}
