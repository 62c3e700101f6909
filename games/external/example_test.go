package external_test

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/pacman"
)

func ExampleWriteStarter() {
	folder, _ := os.MkdirTemp("", "starter")
	defer func() { _ = os.RemoveAll(folder) }()
	agent, err := external.WriteStarter(pacman.Game{}.Info(), folder)
	fmt.Println(filepath.Base(agent), err)
	// Output: agent.py <nil>
}
