package main

import (
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// seating is an --agent flag that notes where each use of it stands among the plain arguments, which are agents too.
type seating struct {
	pflag.Value
	parent *cobra.Command
	before []int // how many plain arguments each use follows
}

func newSeating(parent *cobra.Command) *seating {
	flag := parent.PersistentFlags().Lookup("agent")
	s := &seating{Value: flag.Value, parent: parent}
	flag.Value, flag.DefValue = s, ""
	return s
}

func (s *seating) String() string { return "" }

func (s *seating) Set(agent string) error {
	plain := 0
	for _, game := range s.parent.Commands() { // only the one that is being read has any
		plain += game.Flags().NArg()
	}
	s.before = append(s.before, plain)
	return s.Value.Set(agent)
}

// inOrder returns the agents in the order in which they were typed.
func (s *seating) inOrder(flagged, plain []string) []string {
	agents := slices.Clone(plain)
	for i, agent := range flagged {
		agents = slices.Insert(agents, s.before[i]+i, agent)
	}
	return agents
}
