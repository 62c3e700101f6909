package experiments

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/frontier/frontier/experiments/internal/roster"
	"github.com/frontier/frontier/experiments/sheet"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

// specHeader opens every spec.toml that a batch writes, and marks it as ours to replace.
const specHeader = "# Written by frontier batch, which may replace it. Remove this line to make it yours.\n"

// checkFolder checks that the folder is this experiment's, and returns whether the
// spec.toml in it is to be left as it is.
func (b *Batch) checkFolder(dir string, before *plan, prune bool) (keepSpec bool, err error) {
	path := filepath.Join(dir, specFile)
	var old Spec
	switch {
	case input.IsFile(path):
		if old, err = ReadSpec(path); err != nil {
			return false, input.Errorf("%s holds a %s that is not this experiment's (%v); use another folder (--out)", dir, specFile, err)
		}
		keepSpec = !strings.HasPrefix(old.source.text, specHeader)
		moved := before != nil && newRelocation(before.Folder, dir) != nil // its paths are then written anew
		if sameSpec(old, b.asked) && (keepSpec || !moved && absolute(b.asked.source.file) == absolute(path)) {
			if before == nil {
				return true, nil
			}
			// The file may have been edited at will, but the results are still of one game.
			if ran, err := parseSpec(path, before.Spec); err != nil || ran.Game == b.spec.Game {
				return true, nil
			}
			return false, input.Errorf("%s holds results of another game than %s; use another folder (--out)", dir, b.spec.Game)
		}
	case before != nil:
		if old, err = parseSpec(filepath.Join(dir, planFile), before.Spec); err != nil {
			return false, err
		}
	default:
		return false, nil
	}
	var dropped []string
	if !prune {
		dropped = b.dropped(old, before)
	}
	switch {
	case old.Name != b.spec.Name || !strings.EqualFold(old.Game, b.spec.Game):
		return false, input.Errorf("%s holds another experiment (%s, on %s), not %s on %s; use another folder (--out)",
			dir, old.Name, old.Game, b.spec.Name, b.spec.Game)
	case keepSpec:
		return false, input.At(path, 0, "this spec is your own and asks for something else, so it is not replaced; edit it, or use another folder (--out)")
	case len(dropped) > 0:
		return false, input.Errorf("%s holds an experiment with %s, which this one leaves out; use another folder (--out), or set those results aside (--prune)",
			dir, strings.Join(dropped, ", "))
	}
	return false, nil
}

// hasStudentOf reports whether a submission's student is still in the class.
func (b *Batch) hasStudentOf(old Submission) bool {
	return old.Student != "" && slices.ContainsFunc(b.submissions, func(s Submission) bool { return s.Label == old.Label })
}

// keepEditedSpec moves our spec.toml away if something was typed into it that the new text lacks.
func keepEditedSpec(path string, before *plan, text string) (warnings []string, err error) {
	now, unreadable := input.ReadFile(path, input.MaxSize)
	isText := func(spec string) bool {
		clean, _ := input.Decode(path, []byte(specHeader+spec)) // it is text
		return now == clean
	}
	if unreadable != nil || before == nil || isText(before.Spec) || isText(text) {
		return nil, nil //nolint:nilerr // there is no file
	}
	return sheet.SetAside(path)
}

func sameSpec(a, b Spec) bool { return a.withAbsolutePaths().TOML() == b.withAbsolutePaths().TOML() }

// dropped names the agents and layouts of old that the batch does not have.
func (b *Batch) dropped(old Spec, before *plan) (names []string) {
	agents, contents := map[string]bool{}, map[string]bool{}
	for _, spec := range b.spec.Agents {
		agents[b.standard(spec)] = true
	}
	for _, s := range b.submissions {
		agents[s.Agent] = true
	}
	for _, c := range b.cells {
		agents[c.Agent], contents[c.LayoutDigest] = true, true
	}
	moved := map[string]bool{} // files whose contents are still asked for, by another path
	if before != nil {
		for _, c := range before.Cells {
			moved[c.LayoutSource] = c.onDisk() && contents[c.LayoutDigest]
		}
	}
	sameClass := before != nil && b.classRefs != nil && slices.ContainsFunc(before.Submissions, b.hasStudentOf)
	for _, spec := range old.Agents {
		isOldDownload := sameClass && !b.builtIn(spec) && (roster.IsGroup(spec) || filepath.IsAbs(spec) && !input.Exists(spec))
		if !isOldDownload && !agents[b.standard(spec)] {
			names = append(names, "the agent "+spec)
		}
	}
	asked := map[string]bool{}
	for _, ref := range slices.Concat(b.spec.Layouts, b.asked.Layouts) {
		asked[strings.TrimPrefix(ref, layouts.BuiltInPrefix)] = true
	}
	for _, ref := range old.Layouts {
		if !asked[strings.TrimPrefix(ref, layouts.BuiltInPrefix)] && !moved[ref] {
			names = append(names, "the layout "+ref)
		}
	}
	return names
}

// notOnWindows matches the names that Windows forbids, alters or takes for a device.
var notOnWindows = regexp.MustCompile(`[<>:"|?*]|[. ]$|(?i)^(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)`)

// namesFolder reports whether a system can have one folder of this name.
func namesFolder(name, system string) bool {
	return !strings.ContainsAny(name, `/\`) && strings.Trim(name, ".") != "" && !strings.ContainsFunc(name, unicode.IsControl) &&
		(system != "windows" || !notOnWindows.MatchString(name))
}
