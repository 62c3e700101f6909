package experiments

import "testing"

func TestWindowsTakesFewerNamesForAFolder(t *testing.T) {
	for name, onWindows := range map[string]bool{
		"week 3": true, "console": true, "v1.2": true, "week:3": false, "why?": false, "A*": false, "Con": false, "nul.x": false, "etc.": false,
	} {
		if !namesFolder(name, "linux") || namesFolder(name, "windows") != onWindows {
			t.Errorf("%q is misjudged", name)
		}
	}
}
