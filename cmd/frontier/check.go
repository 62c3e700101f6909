package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/frontier/frontier/experiments/check"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/reports"
)

// checker checks one agent or heuristic.
type checker struct {
	request    check.Request
	heuristics []string
	json       bool
	plot       string
}

func checkCommand(catalog games.Catalog) *cobra.Command {
	c := &checker{}
	cmd := &cobra.Command{
		Use:   "check GAME [AGENT | FOLDER]",
		Short: "Find the bug in an agent, or audit a heuristic",
		Long: `Check that an agent loads, plays legally, keeps to the time limit and repeats under one seed.
For Pacman it also names the likely bug, with the smallest maze that shows it,
and plays the assignment's mazes.
With --heuristic, or without an agent, it audits a heuristic against the true costs.
Given two heuristics, it also says whether one dominates.
Given the folder of a CS188 project, or run alone inside one, it explains each question
that the autograder fails, and audits the heuristics. --time-limit is then for each of those.
The exit status is 1 if it finds a fault.

The first agent is the one checked, and any others are its built-in opponents.
In an audit, --time-limit is for all the heuristic's calls together.`,
		Example: `  frontier check pacman bfs.py
  frontier check pacman agent.py --as astar --layout medium --json
  frontier check pacman --heuristic astar.py:heuristic --plot h.svg
  frontier check pacman --heuristic sum
  frontier check pacman cs188/search
  frontier check pacman --heuristic astar.py:heuristic --heuristic farthest
  frontier check textbook --layout inconsistent`,
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true}, // the real mistake is then the game's name
		RunE: func(cmd *cobra.Command, args []string) error {
			for _, game := range catalog {
				if folder := courseFolder(game, args, "."); folder != "" {
					return c.runFolder(cmd, game, folder)
				}
			}
			return missingGameError(cmd, catalog, args)
		},
	}
	flags := cmd.PersistentFlags()
	flags.StringVar(&c.request.As, "as", "", "the `algorithm` that the agent claims to be (default: from its file's name)")
	flags.StringArrayVar(&c.heuristics, "heuristic", nil, "audit this `heuristic`: a built-in name, or FILE.py:NAME; give two to compare them")
	flags.StringVar(&c.plot, "plot", "", "save the audit's plot to this SVG `file`")
	flags.BoolVar(&c.json, "json", false, "print the report as one JSON object")
	addSetupFlags(cmd, catalog, &c.request.Setup)
	flags.Lookup("max-steps").Usage = "play this many steps, however long it takes (default: 500, or a few seconds' worth)"
	flags.Lookup("max-nodes").Usage = "the most nodes that one decision may expand (default: the game's limit, or up to 1,000,000 for a Pacman program)"
	for _, game := range catalog {
		cmd.AddCommand(c.forGame(cmd, game))
	}
	return cmd
}

func (c *checker) forGame(parent *cobra.Command, game games.Game) *cobra.Command {
	info := game.Info()
	cmd := &cobra.Command{
		Use: info.Name + " [AGENT]", Short: info.Summary, Long: parent.Long, Example: examplesFor(parent, info.Name), Args: arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkSetupFlags(cmd, &c.request.Setup); err != nil {
				return err
			}
			if folder := courseFolder(game, args, ""); folder != "" {
				return c.runFolder(cmd, game, folder)
			}
			c.request.Setup.Agents = append(args, c.request.Setup.Agents...)
			resolveForCheck(cmd, game, &c.request.Setup)
			return c.run(cmd, game)
		},
	}
	if diagnoser, ok := game.(games.Diagnoser); ok {
		cmd.Long += "\n\nClaims for --as: " + strings.Join(diagnoser.Claims(), ", ")
	}
	if names := check.Heuristics(info); names != nil {
		cmd.Long += "\nBuilt-in heuristics: " + strings.Join(names, ", ")
	}
	addGameFlags(cmd, info, &c.request.Setup)
	return cmd
}

func (c *checker) run(cmd *cobra.Command, game games.Game) error {
	if len(c.heuristics) > 0 {
		c.request.Heuristic = c.heuristics[0]
	}
	if len(c.heuristics) > 1 {
		c.request.SecondHeuristic = c.heuristics[1]
	}
	switch q := c.request; {
	case len(c.heuristics) > 2:
		return input.Errorf("--heuristic is given %d times; give one to audit it, or two to compare them", len(c.heuristics))
	case c.plot != "" && q.SecondHeuristic != "":
		return input.Errorf("--plot saves the plot of one heuristic; leave out the second --heuristic")
	case c.plot != "" && q.Heuristic == "" && len(q.Setup.Agents) > 0:
		return input.Errorf("--plot saves the plot of a heuristic's audit; add --heuristic")
	case c.plot != "" && !strings.HasSuffix(strings.ToLower(c.plot), ".svg"):
		return input.At(c.plot, 0, "the plot is an SVG file; name one that ends in .svg")
	}
	report, err := check.Run(cmd.Context(), game, c.request)
	if err != nil {
		return err
	}
	return c.print(cmd, report)
}

// print shows a report, and returns an error if it has a fault.
func (c *checker) print(cmd *cobra.Command, report *check.Report) (err error) {
	if c.json {
		err = printJSON(cmd.OutOrStdout(), report)
	} else {
		_, err = io.WriteString(cmd.OutOrStdout(), input.Printable(checkText(report)))
	}
	if c.plot != "" {
		err = errors.Join(err, reports.SaveAudit(cmd.Context(), report.Audit, report.Layout, c.plot))
	}
	if report.Faults > 0 {
		return errors.Join(errors.New("the check has found a fault"), err)
	}
	return err
}

// checkText lays a report out for 80 columns. What is to be copied is never wrapped.
func checkText(r *check.Report) string {
	const width, indent = 80, "                    "
	var out strings.Builder
	wrapped := func(lead, text string) {
		const unbroken = "\u2011" // stands in for "-" while wrapping, so that a minus sign stays with its number
		text = ansi.Wrap(strings.ReplaceAll(text, "-", unbroken), width-len(indent), "")
		fmt.Fprintf(&out, "%*s%s\n", len(indent), lead, strings.NewReplacer(unbroken, "-", "\n", "\n"+indent).Replace(text))
	}
	verbatim := func(lead, text string) {
		if text != "" {
			fmt.Fprintf(&out, "%*s%s\n", len(indent), lead, strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n"+indent))
		}
	}
	fmt.Fprintf(&out, "%s\n\n", r.Title())
	for _, f := range r.Findings {
		verdict := strings.Replace(string(f.Verdict), string(games.Faulty), "FAULT", 1)
		wrapped(fmt.Sprintf("%-8s%-12s", verdict, f.Check), f.Fact)
		verbatim("", f.Board)
		verbatim("", f.Detail)
		if f.Guess != "" {
			wrapped("guess:      ", f.Guess)
		}
		verbatim("see it:     ", f.Command)
		if f.Guess+f.Command+f.Board+f.Detail != "" {
			out.WriteByte('\n')
		}
	}
	text := strings.TrimRight(out.String(), "\n") + "\n\n"
	audits := r.Audits()
	for _, a := range audits {
		if len(a.Points) == 0 {
			continue
		}
		if len(audits) > 1 {
			text += a.Heuristic + "\n"
		}
		text += strings.Join(check.Plot(a, width-8, 18), "\n") + "\n\n"
	}
	return text + r.Summary() + "\n"
}

// courseFolder returns the only argument, or otherwise the default, if that is a folder which the game can check. If not, it returns "".
func courseFolder(game games.Game, args []string, otherwise string) string {
	path := otherwise
	if len(args) > 0 {
		path = args[0]
	}
	folders, checksFolders := game.(games.FolderChecker)
	if !checksFolders || len(args) > 1 || path == "" || folders.FolderProject(path) == "" {
		return ""
	}
	return path
}

func (c *checker) runFolder(cmd *cobra.Command, game games.Game, path string) error {
	var unusable error
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		isGlobal := cmd.Root().PersistentFlags().Lookup(flag.Name) != nil
		if !isGlobal && flag.Name != "json" && flag.Name != "time-limit" {
			unusable = input.Errorf("--%s is for an agent or a heuristic; a folder is checked with its own tests, so leave it out", flag.Name)
		}
	})
	if unusable != nil {
		return unusable
	}
	report, err := check.Folder(cmd.Context(), game, path, c.request.Setup.TimeLimit)
	if err != nil {
		return err
	}
	return c.print(cmd, report)
}
