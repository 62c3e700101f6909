package snakegrid

import (
	"slices"

	"github.com/frontier/frontier/games"
)

// Pick returns those of the agents that have a summary here, with that summary.
func Pick(agents []games.AgentInfo, summaries map[string]string) []games.AgentInfo {
	agents = slices.DeleteFunc(agents, func(a games.AgentInfo) bool { return summaries[a.Name] == "" })
	for i := range agents {
		agents[i].Summary = summaries[agents[i].Name]
	}
	return agents
}
