package textbook

import (
	"context"
	"fmt"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

// searchAgent searches once, and then follows what it found.
type searchAgent struct {
	rules   *graphRules
	options search.Options
	plan    []search.Step[int32] // what is left of it
}

var _ games.Searcher = (*searchAgent)(nil)

// Problem is as for games.Searcher.
func (a *searchAgent) Problem(*games.Turn) games.Auditable {
	if a.plan != nil {
		return nil
	}
	return searchagent.Problem(a.rules.graph, a.rules.adapter())
}

func (a *searchAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	r, here := a.rules, turn.View.(int32)
	if a.plan == nil {
		result := searchagent.Solve(ctx, turn, r.graph, a.options, r.adapter())
		if err := searchagent.Failure(result); err != nil {
			return nil, err
		}
		a.plan = result.Path
	}
	if len(a.plan) == 0 { // the start is a goal
		return here, nil
	}
	if a.plan[0].State == here { // the last move was played; one that came too late was not
		a.plan = a.plan[1:]
	}
	step := a.plan[0]
	turn.Watch.Decide(func() lens.Verdict {
		v := lens.Verdict{Plan: []scene.Point{r.place(here)}, Sentence: fmt.Sprintf("The plan is followed, with no more search: from %s to %s costs %s.",
			r.graph.names[here], r.graph.names[step.State], text.Number(step.Cost))}
		for _, later := range a.plan {
			v.Plan = append(v.Plan, r.place(later.State))
		}
		return v
	})
	return step.State, nil
}
