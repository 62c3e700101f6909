package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/watched"
	"github.com/frontier/frontier/layouts/input"
)

// defaultTraceTime is how long `frontier trace` lets a program on its own run. The stepper sets no limit.
const defaultTraceTime = time.Minute

// addWatchFlag adds --watch, which is for a Python agent as well as for a program on its own.
func addWatchFlag(cmd *cobra.Command) *string {
	return cmd.PersistentFlags().String("watch", "", "of a Python program, show the function or the container with this `name`, or calls")
}

// acceptProgram lets a command take `-- COMMAND` in place of a game. It must be called after attach.
func acceptProgram(cmd *cobra.Command, catalog games.Catalog, connect func(*cobra.Command, *watched.Program), run func(*cobra.Command, *games.Fixture) error) *cobra.Command {
	withoutGame := cmd.RunE
	folder := cmd.Flags().String("folder", "", "run the program after -- in this `folder`, where its script is")
	cmd.Args = cobra.ArbitraryArgs
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.ArgsLenAtDash() != 0 && len(args) > 0 && (strings.HasPrefix(args[0], "python") || strings.HasSuffix(args[0], ".py")) {
			return input.Errorf("to watch a program on its own, put -- before it: `%s -- %s`", cmd.CommandPath(), input.ShellLine(args))
		}
		if cmd.ArgsLenAtDash() != 0 {
			return withoutGame(cmd, args)
		}
		if err := checkProgramFlags(cmd); err != nil {
			return err
		}
		program := &watched.Program{Catalog: catalog}
		if *folder != "" {
			if !input.IsFolder(*folder) {
				return input.At(*folder, 0, "no such folder; check the path after --folder")
			}
			program.Folder, _ = filepath.Abs(*folder) // it was found from the working directory
		}
		connect(cmd, program)
		if limit := cmd.Flags().Lookup("time-limit"); limit.Changed {
			program.TimeLimit = time.Duration(*limit.Value.(*seconds))
		}
		if cmd.Flags().Changed("seed") {
			program.Seed, _ = cmd.Flags().GetInt64("seed") // it is one
		}
		fixture, err := program.Prepare(args)
		if err != nil {
			return err
		}
		for _, warning := range fixture.Traits.Warnings {
			warn(cmd.ErrOrStderr(), "%s", warning)
		}
		return run(cmd, fixture)
	}
	return cmd
}

// checkProgramFlags refuses the flags that set a game up.
func checkProgramFlags(cmd *cobra.Command) error {
	for _, name := range []string{"agent", "layout", "max-steps", "max-nodes", "compare", "lens"} {
		if cmd.Flags().Changed(name) {
			return input.Errorf("--%s is for a game, and not for a program on its own; put the program's own flags after its name", name)
		}
	}
	return nil
}

// connectToTrace gives a program our input, and keeps standard output for the steps.
func connectToTrace(cmd *cobra.Command, p *watched.Program) {
	p.Input = cmd.InOrStdin()
	p.Output = cmd.ErrOrStderr()
	p.TimeLimit = defaultTraceTime
}

// connectToStepper gives a program what is piped to us. The keyboard is the stepper's, which passes on what the user types for it.
func connectToStepper(cmd *cobra.Command, p *watched.Program) {
	if file, isFile := cmd.InOrStdin().(*os.File); isFile && term.IsTerminal(int(file.Fd())) {
		return
	}
	go func() {
		_, _ = io.Copy(&p.Typed, cmd.InOrStdin()) // the input ends there either way
		_ = p.Typed.Close()
	}()
}
