package main

import (
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/frontier/frontier/layouts/xslices"
)

// agentFlag is an --agent flag that notes where each use of it stands among the plain arguments, which are agents too.
type agentFlag struct {
	pflag.Value
	parent *cobra.Command
	before []int // how many plain arguments each use follows
}

func newAgentFlag(parent *cobra.Command) *agentFlag {
	flag := parent.PersistentFlags().Lookup("agent")
	s := &agentFlag{Value: flag.Value, parent: parent}
	flag.Value = s
	flag.DefValue = ""
	return s
}

func (s *agentFlag) String() string { return "" }

func (s *agentFlag) Set(agent string) error {
	plain := xslices.Sum(s.parent.Commands(), func(game *cobra.Command) int { return game.Flags().NArg() }) // only the one that is being read has any
	s.before = append(s.before, plain)
	return s.Value.Set(agent)
}

// inOrder returns the agents in the order in which they were typed.
func (s *agentFlag) inOrder(flagged, plain []string) []string {
	agents := slices.Clone(plain)
	for i, agent := range flagged {
		agents = slices.Insert(agents, s.before[i]+i, agent)
	}
	return agents
}
