//go:build unix

package external

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strconv"
	"sync"
	"syscall"
)

// guardScript kills a program's processes when its own input ends, which also happens
// if Frontier is killed. Where there is a /proc, it finds those that left the process
// group by the tag that they inherit, in their environment or their limits, and looks
// again until none is left.
const guardScript = `read -r group || exit
read -r _
kill -s KILL -- "-$group"
for round in 1 2 3 4 5; do
	found=$(grep -lsF "$1" /proc/[0-9]*/environ /proc/[0-9]*/limits)
	[ -n "$found" ] || exit
	for file in $found; do file=${file#/proc/}; kill -s KILL "${file%/*}"; done
done`

// group is a program and its descendants.
type group struct {
	pid  int
	kill func() // returns when they are dead
}

// startGroup starts a program in a session of its own, so that it has no terminal to
// read from and does not get the user's Ctrl-C.
func startGroup(cmd *exec.Cmd) (*group, error) {
	tag := 1<<61 | rand.Uint64N(1<<61) // always 19 digits, so that no tag is part of another
	guard := exec.Command("/bin/sh", "-c", guardScript, "frontier-guard", strconv.FormatUint(tag, 10))
	guard.Env = []string{"PATH=/usr/bin:/bin"}
	guard.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	guardInput, err := guard.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := guard.Start(); err != nil {
		return nil, err
	}
	g := &group{kill: sync.OnceFunc(func() {
		_ = guardInput.Close()
		_ = guard.Wait() // its status only says whether anything was left
	})}
	cmd.Env = append(cmd.Env, fmt.Sprintf("FRONTIER_AGENT_%d=1", tag))
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		g.kill()
		return nil, err
	}
	g.pid = cmd.Process.Pid
	g.setTag(tag)
	_, _ = fmt.Fprintln(guardInput, g.pid) // without a guard, stop still kills the program itself
	return g, nil
}
