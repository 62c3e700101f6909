package rules

import "testing"

func TestTheFiveEndings(t *testing.T) {
	rock, paper, scissors := Token{Upper, Rock, Hex{0, 0}}, Token{Lower, Paper, Hex{-4, 0}}, Token{Lower, Scissors, Hex{-4, 4}}
	shuttle := func(d Duel, turns int) Duel {
		for range turns {
			upper, lower := d.Legal(Upper)[0], d.Legal(Lower)[0]
			if u, l := d.Last(Upper), d.Last(Lower); u.Verb != "" {
				upper, lower = Action{Verb: Slide, From: u.To, To: u.From}, Action{Verb: Slide, From: l.To, To: l.From}
			}
			d, _ = d.Next(upper, lower)
		}
		return d
	}
	open := arranged(1, 1, rock, paper)
	late := open
	late.turns = LastTurn - 1
	for _, c := range []struct {
		game Duel
		want Ending
	}{
		{arranged(1, 0), Ending{Condition: 1, Winner: Upper}},
		{arranged(0, 0), Ending{Condition: 1, Drawn: true}},
		{arranged(0, 0, rock, Token{Lower, Rock, Hex{1, 1}}), Ending{Condition: 2, Drawn: true}},
		{arranged(0, 0, rock, paper, scissors), Ending{Condition: 3, Winner: Lower}},
		{arranged(1, 0, rock, paper), Ending{}},
		{shuttle(open, 3), Ending{}},
		{shuttle(open, 4), Ending{Condition: 4, Drawn: true}},
		{shuttle(late, 1), Ending{Condition: 5, Drawn: true}},
	} {
		if got := c.game.Ending(); got != c.want {
			t.Errorf("%v after %d turns ends %#v, want %#v", c.game.Tokens(), c.game.Turns(), got, c.want)
		}
	}
}

// arranged returns a game with some tokens on the board, and so many throws left.
func arranged(upperThrows, lowerThrows uint8, tokens ...Token) Duel {
	p := Position{ThrowsLeft: [2]uint8{upperThrows, lowerThrows}}
	for _, t := range tokens {
		p.put(t.Side, t.Symbol, t.At.Cell())
	}
	return duelFrom(p)
}
