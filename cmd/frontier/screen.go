package main

import (
	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games"
)

func opensHome(root *cobra.Command, _ games.Catalog) {
	root.RunE = func(c *cobra.Command, _ []string) error { return c.Help() }
}
