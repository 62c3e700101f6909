package stubs

import (
	"strings"
	"testing"
)

func TestStubsAreToldFromSolutions(t *testing.T) {
	for source, want := range map[string]string{
		"def aStar(p):\n    '''return x'''\n    \"*** YOUR CODE HERE ***\"\n    util.raiseNotDefined() # return\nx = 1\n": "stub",
		"def a_star(\n    p: P, h=f(1)\n) -> List[str]:\r\n    util.raise_not_defined()\r\n":                              "stub",
		"class AStar(Agent):\n\tdef getAction(self):\n\t\tpass\n":                                                         "stub",
		"def aStar(p):\n    return go(p)\n    util.raiseNotDefined()\n":                                                   "written",
		"def aStar(p):\n# a comment at the margin\n    go(p, '#')\n    util.raiseNotDefined()\n":                          "written",
		"def aStar(p): return go(p)\n":                                                    "written",
		"def aStar(p):\n    pass\ndef aStar(p):\n    return go(p)\n":                      "written",
		"def aStar(p):\n    return go(p)\nclass C:\n    def aStar(self):\n        pass\n": "written",
		"aStar = make(1)\n":                       "written",
		"'''\ndef aStar(p):\n    return 1\n'''\n": "missing",
	} {
		definition := Definition(Code(source), "aStar")
		got := "written"
		if definition == "" {
			got = "missing"
		} else if IsStub(definition) {
			got = "stub"
		}
		if got != want {
			t.Errorf("%q is %s, want %s", source, got, want)
		}
	}
}

// FuzzDefinition holds that a definition is a part of the code, and is found again in itself.
func FuzzDefinition(f *testing.F) {
	f.Add("class A:\n\tdef a_star(\n p=f('#')\n) -> int:\r\n\t\t'''x'''\n\t\tpass\naStar = 1 # \"")
	f.Fuzz(func(t *testing.T, source string) {
		code := Code(source)
		definition := Definition(code, "aStar")
		if !strings.Contains(code, definition) || Definition(definition, "aStar") != definition {
			t.Errorf("%q defines it as %q", code, definition)
		}
		IsStub(definition)
	})
}
