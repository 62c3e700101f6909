package main

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var addToAPI = flag.String("api", "", "add the exported names that match this regular expression to testdata/api.txt")

const apiFile = "testdata/api.txt"

// supportedNames returns the lines of api.txt, each under its name without the folders, as in "search.Options.Mode".
func supportedNames(t *testing.T) map[string]string {
	text, err := os.ReadFile(apiFile)
	if err != nil {
		t.Fatal(err)
	}
	lines := map[string]string{}
	for line := range strings.Lines(string(text)) {
		name, _, _ := strings.Cut(line, " ")
		lines[path.Base(name)] = strings.TrimSpace(line)
	}
	return lines
}

func TestSupportedNamesAreKept(t *testing.T) {
	kept, now := slices.Collect(maps.Values(supportedNames(t))), exportedNames(t)
	for _, line := range kept {
		if !slices.Contains(now, line) {
			t.Errorf("gone or changed: %s", line)
		}
	}
	if *addToAPI == "" {
		return
	}
	wanted := regexp.MustCompile(*addToAPI)
	for _, line := range now {
		if name, _, _ := strings.Cut(line, " "); wanted.MatchString(name) {
			kept = append(kept, line)
		}
	}
	slices.Sort(kept)
	batchFile(t, apiFile, strings.Join(slices.Compact(kept), "\n")+"\n")
}

// A name is supported if the manual or an example shows it, or if it is in a supported name's signature.
func TestWhatIsShownIsSupported(t *testing.T) {
	supported, texts := supportedNames(t), map[string]string{}
	ours := map[string]bool{}
	err := fs.WalkDir(os.DirFS("../.."), ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || strings.Contains(file, "internal") || strings.HasPrefix(file, ".") {
			return err
		}
		if strings.HasSuffix(file, ".go") {
			ours[path.Base(path.Dir(file))] = true
		}
		if entry.Name() == "example_test.go" || file == "docs/go-agent.md" || file == "docs/experiments.md" {
			text, err := os.ReadFile("../../" + file)
			texts[file] = string(text)
			return err
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for name, line := range supported {
		_, texts[name], _ = strings.Cut(line, " ")
	}
	qualified := regexp.MustCompile(`\b([a-z]+)\.[A-Z]\w*`)
	for where, text := range texts {
		for _, match := range qualified.FindAllStringSubmatch(text, -1) {
			if ours[match[1]] && supported[match[0]] == "" {
				t.Errorf("%s shows %s, which %s does not list", where, match[0], apiFile)
			}
		}
	}
}

// exportedNames has a line for each name, field and method that another module can use.
func exportedNames(t *testing.T) (lines []string) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-export", "-f", "{{.ImportPath}} {{.Export}}", module+"...")
	list.Stderr = t.Output()
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	compiled := map[string]string{}
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[path] = file
	}
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	for importPath := range compiled {
		folder, ours := strings.CutPrefix(importPath, module)
		if !ours || strings.Contains(folder, "internal") || strings.HasPrefix(folder, "cmd/") {
			continue
		}
		pkg, err := packages.Import(importPath)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				for _, line := range declared(pkg.Scope().Lookup(name)) {
					lines = append(lines, folder+"."+name+line)
				}
			}
		}
	}
	return lines
}

// declared describes an object, with a line more for each of a type's fields and methods.
// An interface is one line, since a method added to it breaks its implementations.
func declared(object types.Object) []string {
	if _, isType := object.(*types.TypeName); !isType {
		return []string{" " + spelled(object.Type())}
	}
	var lines []string
	switch under := object.Type().Underlying().(type) {
	case *types.Interface:
		var methods []string
		for method := range under.Methods() {
			methods = append(methods, method.Name()+strings.TrimPrefix(spelled(method.Type()), "func"))
		}
		return []string{" interface{" + strings.Join(methods, "; ") + "}"}
	case *types.Struct:
		lines = []string{" struct"}
		for i := range under.NumFields() {
			if field := under.Field(i); field.Exported() {
				lines = append(lines, strings.TrimSpace(fmt.Sprintf(".%s %s %s", field.Name(), spelled(field.Type()), under.Tag(i))))
			}
		}
	default:
		lines = []string{" " + spelled(under)}
	}
	for method := range types.NewMethodSet(types.NewPointer(types.Unalias(object.Type()))).Methods() {
		if method.Obj().Exported() {
			lines = append(lines, "."+method.Obj().Name()+" "+spelled(method.Type()))
		}
	}
	return lines
}

// spelled writes a type. A function's parameters are left unnamed, as a caller cannot depend on their names.
func spelled(t types.Type) string {
	if f, ok := t.(*types.Signature); ok {
		unnamed := func(tuple *types.Tuple) *types.Tuple {
			var vars []*types.Var
			for v := range tuple.Variables() {
				vars = append(vars, types.NewParam(token.NoPos, nil, "", v.Type()))
			}
			return types.NewTuple(vars...)
		}
		t = types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic())
	}
	return types.TypeString(t, func(p *types.Package) string {
		game, isGame := strings.CutSuffix(p.Path(), "/internal/rules")
		if isGame { // its api.go has an alias of the same name
			return path.Base(game)
		}
		return p.Name()
	})
}
