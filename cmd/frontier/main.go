// Frontier is a terminal workbench for learning and teaching classical AI.
// Run it without arguments for the home screen, or see `frontier --help`.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/frontier/frontier/cmd/frontier/internal/quiet"
	"github.com/frontier/frontier/games/catalog"
	"github.com/frontier/frontier/layouts/input"
)

// The exit statuses.
const (
	exitDone        = 0
	exitNotDone     = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

func main() {
	quiet.Restore()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(execute(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// execute runs a command line and returns its exit status.
func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	all := catalog.All()
	root := rootCommand(all)
	args = joinBareFlags(root, expandFlagAliases(root, all, args))
	args = withExamGame(root, all, args)
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := refuseRepeatedFlags(root, args)
	if err == nil {
		err = root.ExecuteContext(ctx)
	}
	if err == nil {
		return exitDone
	}
	if err != context.Canceled { //nolint:errorlint // a bare cancellation has nothing to add to the ^C on screen
		warn(stderr, "%v", err)
	}
	if errors.Is(err, context.Canceled) {
		return exitInterrupted
	}
	if _, ok := errors.AsType[*input.Error](err); ok {
		return exitBadInput
	}
	return exitNotDone
}

// warn writes a message that may hold a user's text.
func warn(stderr io.Writer, format string, args ...any) {
	_, _ = fmt.Fprintln(stderr, "frontier:", input.Printable(fmt.Sprintf(format, args...)))
}
