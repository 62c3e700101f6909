package main

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

var addToAPI = flag.Bool("api", false, "add the new exported names to testdata/api.txt")

func TestExportedNamesAreKept(t *testing.T) {
	const file = "testdata/api.txt"
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	kept := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	now := exportedNames(t)
	for _, line := range kept {
		if !slices.Contains(now, line) {
			t.Errorf("gone or changed: %s", line)
		}
	}
	added := slices.DeleteFunc(now, func(line string) bool { return slices.Contains(kept, line) })
	if *addToAPI {
		batchFile(t, file, strings.Join(slices.Sorted(slices.Values(append(kept, added...))), "\n")+"\n")
	} else if len(added) > 0 {
		t.Errorf("new, and kept for ever once released; if that is meant, run this test with -api:\n%s", strings.Join(added, "\n"))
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
	for path := range compiled {
		folder, ours := strings.CutPrefix(path, module)
		if !ours || strings.Contains(folder, "internal") || strings.HasPrefix(folder, "cmd/") {
			continue
		}
		pkg, err := packages.Import(path)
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
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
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
	return types.TypeString(t, (*types.Package).Name)
}
