package main

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

// joinBareFlags rewrites `-t 30` as `-t=30` for the flags whose number may be left out,
// as in `-t`, and `--json true` as `--json=true`. The parser would take these for plain arguments.
func joinBareFlags(root *cobra.Command, args []string) []string {
	cmd, _, err := root.Find(args)
	if err != nil {
		return args
	}
	joined := []string{}
	bare := "" // the type of the flag before, if it may stand alone
	for _, arg := range args {
		_, notNumber := strconv.ParseFloat(arg, 64)
		_, notBool := strconv.ParseBool(arg)
		if bare == "string" && notNumber == nil || bare == "bool" && notBool == nil && len(arg) > 1 {
			joined[len(joined)-1] += "=" + arg
			bare = ""
			continue
		}
		flag := cmd.Flags().Lookup(strings.TrimPrefix(arg, "--"))
		if len(arg) == 2 && arg[0] == '-' {
			flag = cmd.Flags().ShorthandLookup(arg[1:])
		}
		joined = append(joined, arg)
		bare = ""
		if flag != nil && arg[0] == '-' && flag.NoOptDefVal != "" {
			bare = flag.Value.Type()
		}
	}
	return joined
}
