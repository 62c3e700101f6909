package experiments

import (
	"regexp"
	"strings"
	"unicode"
)

// notOnWindows matches the names that Windows forbids, alters or takes for a device.
var notOnWindows = regexp.MustCompile(`[<>:"|?*]|[. ]$|(?i)^(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)`)

// namesFolder reports whether a system can have one folder of this name.
func namesFolder(name, system string) bool {
	return !strings.ContainsAny(name, `/\`) && strings.Trim(name, ".") != "" && !strings.ContainsFunc(name, unicode.IsControl) &&
		(system != "windows" || !notOnWindows.MatchString(name))
}
