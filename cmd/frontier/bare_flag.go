package main

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

// joinBareFlags rewrites `-t 30` as `-t=30` for the flags whose number may be left out,
// as in `-t`. The parser would take that 30 for a plain argument.
func joinBareFlags(root *cobra.Command, args []string) []string {
	cmd, _, err := root.Find(args)
	if err != nil {
		return args
	}
	joined, bare := []string{}, false
	for _, arg := range args {
		if _, err := strconv.ParseFloat(arg, 64); bare && err == nil {
			joined[len(joined)-1], bare = joined[len(joined)-1]+"="+arg, false
			continue
		}
		flag := cmd.Flags().Lookup(strings.TrimPrefix(arg, "--"))
		if len(arg) == 2 && arg[0] == '-' {
			flag = cmd.Flags().ShorthandLookup(arg[1:])
		}
		joined = append(joined, arg)
		bare = flag != nil && arg[0] == '-' && flag.NoOptDefVal != "" && flag.Value.Type() == "string"
	}
	return joined
}
