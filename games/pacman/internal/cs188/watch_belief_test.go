package cs188

import (
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games/cs188test"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
)

const (
	observeTest  = "autograder.py -t test_cases/q1/1-observe --no-graphics"
	elapseTest   = "autograder.py -t test_cases/q2/1-elapse --no-graphics"
	particleTest = "autograder.py -t test_cases/q3/1-particles --no-graphics"
)

// trackingMock enters an edited copy of the mock, which also has joint.py.
func trackingMock(t *testing.T, edits ...string) {
	t.Helper()
	joint, err := os.ReadFile("testdata/joint.py")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(cs188test.Folder(t, "tracking", slices.Concat([]string{"joint.py", "", string(joint)}, edits)...))
}

// watchFilters watches a command, and sees that it prints the same unwatched.
func watchFilters(t *testing.T, command string) *lens.Watch {
	t.Helper()
	python := os.Getenv(external.PythonVariable)
	parsed, err := external.ParsePythonCommand(append([]string{python}, strings.Fields(command)...))
	if err != nil {
		t.Fatal(err)
	}
	engine, err := FindEngine(parsed)
	if err != nil {
		t.Fatal(err)
	}
	var output strings.Builder
	watch := &lens.Watch{Lines: 2000}
	if err := (external.WatchedProgram{Command: parsed, Engine: engine, Output: &output}).Run(t.Context(), watch); err != nil {
		t.Fatalf("%v\n%s", err, &output)
	}
	compat, err := fs.ReadFile(PythonFiles, "python/frontier_cs188/compat.py")
	if err != nil {
		t.Fatal(err)
	}
	boot := string(compat) + "\ninstall()\nimport runpy\ndel sys.argv[0]\nrunpy.run_path(sys.argv[0], run_name='__main__')"
	plain, err := exec.CommandContext(t.Context(), python, append([]string{"-c", boot}, strings.Fields(command)...)...).CombinedOutput()
	if err != nil || string(plain) != output.String() {
		t.Errorf("watched, it prints\n%s\nand unwatched (%v)\n%s", &output, err, plain)
	}
	return watch
}

func beliefsOf(t *testing.T, watch *lens.Watch) *lens.BeliefRecording {
	t.Helper()
	recording, isBelief := watch.Recording().(*lens.BeliefRecording)
	if !isBelief {
		t.Fatalf("the recording is a %T", watch.Recording())
	}
	return recording
}

func stagesOf(r lens.Recording) string {
	var kinds []string
	for position := 1; position <= r.Len(); position++ {
		kinds = append(kinds, r.Line(position, false).Kind)
	}
	return strings.Join(kinds, " ")
}

func TestSoundFiltersAreShownAndNotAccused(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		trackingMock(t)
		for command, want := range map[string]string{
			observeTest:  "prior" + strings.Repeat(" observe correct", 4),
			elapseTest:   "prior predict predict predict",
			particleTest: "prior observe correct resample" + strings.Repeat(" predict observe correct resample", 3),
			"joint.py":   "prior observe correct resample observe correct resample predict predict observe restart observe restart",
		} {
			r := beliefsOf(t, watchFilters(t, command))
			if got := stagesOf(r); got != want || len(r.Observation().Anomalies) > 0 {
				t.Errorf("%s has the stages %s, and the anomalies %v", command, got, r.Observation().Anomalies)
			}
		}
	})
}

func TestTheExactStepStandsBesideTheStudentsOwn(t *testing.T) {
	gametest.NeedPython(t)
	trackingMock(t, "inference.py", "self.beliefs = predicted", "pass")
	r := beliefsOf(t, watchFilters(t, elapseTest))
	// Of 13 cells, Pacman's leads to jail, and so does one of the two moves from each of its two neighbours.
	for position := 2; position <= r.Len(); position++ {
		v := r.View(position, -1)
		jail := slices.IndexFunc(v.Order, func(h int) bool { return v.Adapter.Label(h) == "(1,1)" })
		if jail < 0 || v.Belief[v.Order[jail]] != 0 || math.Abs(v.Reference[v.Order[jail]]-2.0/13) > 1e-9 {
			t.Errorf("step %d has %v beside %v", position-1, v.Belief, v.Reference)
		}
	}
}

func TestAnUpdateIsShownInItsMethod(t *testing.T) {
	gametest.NeedPython(t)
	trackingMock(t)
	r := beliefsOf(t, watchFilters(t, observeTest))
	o := r.Observation()
	for position, want := range map[int]string{2: "def observeUpdate(", 3: "self.beliefs[cell] *="} {
		frame := o.Execution.Frame(o.MomentAt(position))
		if !frame.Followed || frame.Function != "observeUpdate" || !strings.Contains(frame.Source[frame.Where.Line-1], want) {
			t.Errorf("position %d is at %v in %q, followed: %v", position, frame.Where, frame.Function, frame.Followed)
		}
	}
	var names []string
	for _, field := range r.Line(3, false).Fields {
		names = append(names, field.Name)
	}
	if got := strings.Join(names, " "); got != "subject reading normaliser entropy belief where" {
		t.Errorf("a correction has the fields %s", got)
	}
}

func TestAnUpdateThatIsOffIsFound(t *testing.T) {
	gametest.NeedPython(t)
	for name, bug := range map[string]struct{ command, file, old, new, kind, line, says string }{
		"no normalising": {observeTest, "inference.py", "jail)\n        self.beliefs.normalize()", "jail)", "correct", "self.beliefs[cell] *=", "observeUpdate does not normalise"},
		"jail forgotten": {elapseTest, "inference.py", "for old in self.allPositions", "for old in self.legalPositions", "predict", "predicted[new] +=", "the jail, (1,1), a belief of"},
		"overwriting":    {elapseTest, "inference.py", "predicted[new] +=", "predicted[new] =", "predict", "predicted[new] =", "The belief sums to 0."},
		"wrong sensor":   {observeTest, "inference.py", "(pacmanPosition, ghostPosition))", "((1, 1), ghostPosition))", "correct", "self.beliefs[cell] *=", "but the exact step gives"},
		"no weighing":    {particleTest, "inference.py", "[weights.sample() for _ in self.particles]", "list(self.particles)", "resample", "self.particles =", "Chance does not explain"},
		"no cells":       {particleTest, "inference.py", "[weights.sample() for _ in self.particles]", "self.particles[1:] + [(1, 5, 0)]", "resample", "self.particles =", "(1, 5, 0) in place of a cell"},
		"no fresh start": {"joint.py", "joint.py", "self.initializeUniformly(gameState)\n", "pass\n", "correct", "self.particles =", "does not start afresh"},
		"one ghost only": {"joint.py", "joint.py", "first * second", "second", "resample", "self.particles =", "of 2,000 particles in (1,3)"},
		"no moving":      {"joint.py", "joint.py", "self.getPositionDistribution(gameState, pair, i, self.ghostAgents[i]).sample()", "pair[i]", "predict", "self.particles =", "elapseTime puts"},
	} {
		t.Run(name, func(t *testing.T) {
			edits := []string{bug.file, bug.old, bug.new}
			if name == "no cells" { // so that the test ends before it trips over them
				edits = append(edits, "test_cases/q3/1-particles.test", `maxMoves: "4"`, `maxMoves: "1"`)
			}
			trackingMock(t, edits...)
			r := beliefsOf(t, watchFilters(t, bug.command))
			if len(r.Observation().Anomalies) == 0 {
				t.Fatal("nothing is off")
			}
			a := r.Observation().Anomalies[0]
			line := r.Line(a.Position, false)
			source := sourceAt(filepath.Dir(a.Where.Path), a.Where.String())
			if a.Kind != lens.BeliefOff || line.Kind != bug.kind || !strings.Contains(line.Sentence, bug.says) || !strings.HasPrefix(source, bug.line) || strings.Contains(a.Sentence, ".py:") {
				t.Errorf("%s at %q: %+v", line.Kind, source, a)
			}
		})
	}
}

func TestABeliefMayBeNormalisedWhenItIsAskedFor(t *testing.T) {
	gametest.NeedPython(t)
	trackingMock(t,
		"inference.py", "jail)\n        self.beliefs.normalize()", "jail)",
		"inference.py", "return self.beliefs", "self.beliefs.normalize()\n        return self.beliefs")
	if found := beliefsOf(t, watchFilters(t, observeTest)).Observation().Anomalies; len(found) > 0 {
		t.Error(found)
	}
}

func TestATracebackDoesNotShowTheHooks(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		trackingMock(t, "joint.py", "joint.observeUpdate([30, 5], state)",
			"try:\n    joint.observeUpdate([30], state)\nexcept IndexError:\n    import traceback\n    print(traceback.format_exc().count('File'), 'frames')")
		beliefsOf(t, watchFilters(t, "joint.py"))
	})
}

func TestTheGameInWhichABeliefIsOffComesFirst(t *testing.T) {
	gametest.NeedPython(t)
	trackingMock(t, "inference.py", "predicted[new] +=", "predicted[new] =")
	watch := watchFilters(t, "autograder.py --no-graphics")
	var names []string
	for _, r := range watch.Recordings()[:2] {
		names = append(names, r.Observation().Name)
	}
	if want := []string{"belief of ExactInference in game 2", "belief of ExactInference in game 1"}; !slices.Equal(names, want) {
		t.Errorf("the recordings are %q", names)
	}
}

// The binomial distribution is the independent truth: the shares that are accused must together be rarer than the bound.
func TestSoundSamplingIsHardlyEverAccused(t *testing.T) {
	logFactorial := func(n int) float64 {
		value, _ := math.Lgamma(float64(n + 1))
		return value
	}
	for _, n := range []int{1, 10, 300, 5000} {
		for _, p := range []float64{1e-6, 0.01, 0.5, 0.999} {
			chance := 0.0
			for k := range n + 1 {
				if surprise(float64(k)/float64(n), p, n) > maxSurprise {
					chance += math.Exp(logFactorial(n) - logFactorial(k) - logFactorial(n-k) + float64(k)*math.Log(p) + float64(n-k)*math.Log1p(-p))
				}
			}
			if chance > 2e-13 {
				t.Errorf("%d draws of chance %v are accused with chance %v", n, p, chance)
			}
		}
	}
}
