package main

import (
	"cmp"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/tui"
)

var themeOption = games.Option{Name: "theme", Type: games.Choice, Choices: []string{"dark", "light"}}

// addHomeScreen makes the bare command open the home screen, and adds the flags that
// every screen takes.
func addHomeScreen(root *cobra.Command, catalog games.Catalog) {
	root.PersistentFlags().Bool("ascii", false, "draw screens with nothing but ASCII")
	root.PersistentFlags().String("theme", "", "dark or light colours for screens (default: $FRONTIER_THEME, else dark)")
	_ = root.RegisterFlagCompletionFunc("theme", cobra.FixedCompletions(themeOption.Choices, cobra.ShellCompDirectiveNoFileComp))
	root.RunE = func(cmd *cobra.Command, _ []string) error {
		return show(cmd, tui.Home(catalog), "`frontier run`, `frontier trace` or `frontier batch` (see `frontier --help`)")
	}
}

// show opens a screen or, without a terminal, says what to use instead.
func show(cmd *cobra.Command, screen tui.Screen, instead string) error {
	return showIf(term.IsTerminal(int(os.Stdin.Fd())), cmd, screen, instead)
}

// showIf is show for a caller that knows whether there is a keyboard. If standard
// input is none, the screen reads its keys from the terminal itself.
func showIf(keyboard bool, cmd *cobra.Command, screen tui.Screen, instead string) error {
	named, _ := cmd.Flags().GetString("theme")
	theme, err := themeOption.Parse(cmp.Or(named, os.Getenv("FRONTIER_THEME"), themeOfTerminal()))
	if err != nil {
		return err
	}
	if !keyboard || !term.IsTerminal(int(os.Stdout.Fd())) || os.Getenv("TERM") == "dumb" {
		return input.Errorf("`%s` opens a screen and needs a terminal; without one, use %s", cmd.CommandPath(), instead)
	}
	ascii, _ := cmd.Flags().GetBool("ascii")
	return tui.Run(cmd.Context(), screen, tui.Look{Light: theme == "light", ASCII: ascii})
}

// themeOfTerminal goes by COLORFGBG, which some terminals set. Asking the terminal itself
// could take seconds, and a wrong guess does no harm: screens paint their own background.
func themeOfTerminal() string {
	if colors := os.Getenv("COLORFGBG"); strings.HasSuffix(colors, ";15") || strings.HasSuffix(colors, ";7") {
		return "light"
	}
	return "dark"
}
