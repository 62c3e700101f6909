package external

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"

	"github.com/frontier/frontier/games"
)

const (
	maxLineSize = 32 << 20
	// exitTimeout is how long a program may take to exit after its game, as to close its files.
	exitTimeout = 2 * time.Second
)

// launchConfig says how to start a program.
type launchConfig struct {
	command  []string
	env      []string // added to ours
	dir      string   // its working directory; ours if empty
	preamble []byte   // written to it before the first message
}

// child is a running program, with all the processes that it starts.
type child struct {
	launchConfig
	*group
	cmd *exec.Cmd

	input      chan []byte // what is still to be written; a program that does not read must not block us
	closeInput func()      // closes its input once that is written
	lines      chan []byte // closed when its output ends; an empty one stands for one that was too long
	prints     *printPipe

	exited  chan struct{} // closed when it and its descendants are gone
	stopped chan struct{}
	files   []*os.File // our ends of its pipes
}

func startChild(l launchConfig, out *output) (c *child, err error) {
	var ours, theirs [3]*os.File // by descriptor
	defer func() {
		closeAll(theirs[:2])
		if err != nil {
			closeAll(append(ours[:], theirs[2]))
		}
	}()
	for fd := range ours {
		if ours[fd], theirs[fd], err = os.Pipe(); err != nil {
			return nil, err
		}
	}
	ours[0], theirs[0] = theirs[0], ours[0]
	cmd := exec.Command(l.command[0], l.command[1:]...)
	cmd.Dir = l.dir
	cmd.Stdin = theirs[0]
	cmd.Stdout = theirs[1]
	cmd.Stderr = theirs[2]
	cmd.Env = append(cmd.Environ(), l.env...)
	g, err := startGroup(cmd)
	if err != nil {
		return nil, fmt.Errorf("cannot start %s: %w", l.command[0], err)
	}
	c = &child{
		launchConfig: l, group: g, cmd: cmd, prints: readPrints(ours[2], theirs[2], out), files: ours[:2],
		input: make(chan []byte, 4), lines: make(chan []byte, 4), exited: make(chan struct{}), stopped: make(chan struct{}),
	}
	c.closeInput = sync.OnceFunc(func() { close(c.input) })
	c.input <- l.preamble
	go c.write(ours[0])
	go c.read(ours[1])
	go func() {
		_ = cmd.Wait() // exitReason reports it
		g.kill()
		close(c.exited)
	}()
	return c, nil
}

func closeAll(files []*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}

func (c *child) write(to *os.File) {
	for data := range c.input {
		_, _ = to.Write(data) // if it has gone, its output ends too
	}
	_ = to.Close()
}

func (c *child) read(from io.Reader) {
	defer close(c.lines)
	scanner := bufio.NewScanner(from)
	scanner.Buffer(make([]byte, 0, 64<<10), maxLineSize)
	deliver := func(line []byte) bool {
		select {
		case c.lines <- line:
			return true
		case <-c.stopped:
			return false
		}
	}
	for scanner.Scan() {
		line := bytes.TrimPrefix(bytes.TrimSpace(scanner.Bytes()), []byte("\ufeff"))
		if len(line) > 0 && !deliver(slices.Clone(line)) {
			return
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		deliver(nil)
	}
}

func (c *child) send(message any) error {
	data, err := json.Marshal(message)
	if err != nil {
		return err
	}
	select {
	case c.input <- append(data, '\n'):
		return nil
	case <-time.After(exitTimeout):
		return &failure{games.Crashed, "does not read its input", ""}
	}
}

// waitForExit gives the program a moment to exit.
func (c *child) waitForExit(ctx context.Context) {
	select {
	case <-c.exited:
	case <-ctx.Done():
	case <-time.After(exitTimeout):
	}
}

// exitReason says why the program's output has ended.
func (c *child) exitReason() string {
	c.waitForExit(context.Background())
	defer c.prints.drain()
	select {
	case <-c.exited:
		return "ended without an answer (" + c.cmd.ProcessState.String() + ")"
	default:
		return "closed its output without an answer"
	}
}

// stop kills what is left, and waits until it is gone.
func (c *child) stop() {
	c.kill()
	_ = c.cmd.Process.Kill() // in case its guard was killed first
	<-c.exited
	close(c.stopped)
	c.closeInput()
	c.prints.close()
	go closeAll(c.files) // on Windows that waits for a read in progress
}
