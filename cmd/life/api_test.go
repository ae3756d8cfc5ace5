//go:build api

package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

var update = flag.Bool("update", false, "rewrite api.txt")

const (
	module  = "github.com/boundless-life/life"
	apiFile = "../../api.txt"
)

// TestAPI compares what the public packages export, the commands with their flags,
// and the fields of their JSON, against the record of what has been promised.
func TestAPI(t *testing.T) {
	exports := importer.ForCompiler(token.NewFileSet(), "gc", openExportData)
	var lines []string
	for _, path := range []string{"", "/identify", "/render", "/census"} {
		pkg, err := exports.Import(module + path)
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, packageAPI(pkg)...)
	}
	lines = append(lines, commandAPI()...)
	lines = append(lines, jsonAPI(t)...)
	if *update {
		if err := os.WriteFile(apiFile, []byte(strings.Join(lines, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	text, err := os.ReadFile(apiFile)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.Split(strings.TrimSpace(string(text)), "\n")
	for _, line := range promised {
		if !slices.Contains(lines, line) {
			t.Errorf("promised, but gone or changed: %s", line)
		}
	}
	for _, line := range lines {
		if !slices.Contains(promised, line) {
			t.Errorf("not recorded (use -update to promise it for good): %s", line)
		}
	}
}

func openExportData(path string) (io.ReadCloser, error) {
	file, err := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path).Output()
	if err != nil {
		return nil, fmt.Errorf("go list %s: %w", path, err)
	}
	return os.Open(strings.TrimSpace(string(file)))
}

// packageAPI has a line for each name, field and method, so that an addition changes no other line.
func packageAPI(pkg *types.Package) (lines []string) {
	spell := func(t types.Type) string {
		return types.TypeString(withoutNames(t), func(p *types.Package) string {
			if p == pkg {
				return ""
			}
			return p.Name()
		})
	}
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		add := func(format string, args ...any) {
			lines = append(lines, pkg.Name()+"."+name+fmt.Sprintf(format, args...))
		}
		switch o := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			add(" const %s = %s", spell(o.Type()), o.Val().ExactString())
		case *types.Var:
			add(" var %s", spell(o.Type()))
		case *types.Func:
			add(" %s", spell(o.Type()))
		case *types.TypeName:
			describeType(o.Type(), spell, add)
		}
	}
	return lines
}

func describeType(t types.Type, spell func(types.Type) string, add func(string, ...any)) {
	if fields, ok := t.Underlying().(*types.Struct); ok {
		add(" type struct")
		if types.Comparable(t) {
			add(" is comparable")
		}
		for i := range fields.NumFields() {
			if field := fields.Field(i); field.Exported() {
				add(".%s field %s", field.Name(), spell(field.Type()))
				if key := reflect.StructTag(fields.Tag(i)).Get("json"); key != "" {
					add(".%s json %s", field.Name(), key)
				}
			}
		}
	} else {
		add(" type %s", spell(t.Underlying()))
	}
	onValue := types.NewMethodSet(t)
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		method, kind := selection.Obj(), "method"
		if onValue.Lookup(method.Pkg(), method.Name()) == nil {
			kind = "pointer method"
		}
		if method.Exported() {
			add(".%s %s %s", method.Name(), kind, spell(method.Type()))
		}
	}
}

// withoutNames drops the names of a function's parameters, which callers cannot depend on.
func withoutNames(t types.Type) types.Type {
	signature, ok := t.(*types.Signature)
	if !ok {
		return t
	}
	strip := func(tuple *types.Tuple) *types.Tuple {
		var bare []*types.Var
		for v := range tuple.Variables() {
			bare = append(bare, types.NewParam(token.NoPos, nil, "", withoutNames(v.Type())))
		}
		return types.NewTuple(bare...)
	}
	return types.NewSignatureType(nil, nil, nil, strip(signature.Params()), strip(signature.Results()), signature.Variadic())
}

func commandAPI() (lines []string) {
	root := rootCommand()
	for _, cmd := range append(root.Commands(), root) {
		prefix := "$ " + cmd.CommandPath()
		lines = append(lines, prefix)
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			if f.Hidden {
				return
			}
			lines = append(lines, prefix+" --"+f.Name)
			if f.Shorthand != "" {
				lines = append(lines, prefix+" -"+f.Shorthand+" is --"+f.Name)
			}
		})
	}
	slices.Sort(lines)
	return lines
}

// jsonExamples are commands that between them print every JSON field. Many fields
// appear only where they apply, so a new field needs a command here that shows it.
var jsonExamples = [][]string{
	{"info", "glider", "--rule", "StarWars"},
	{"info", "#C A comment.\nx = 3, y = 1\n3o!"},
	{"list"},
	{"objects", "glider"},
	{"census", "--soups", "1", "--seed", "a", "--symmetry", "D8_1"},
	{"find", "block", "gosper-gun"},
	{"identify", "blinker", "--period", "3"},
	{"identify", "glider"},
	{"identify", "glider", "--each"},
	{"identify", "r-pentomino"},
	{"identify", "gosper-gun"},
	{"identify", "max", "--timeout", "0", "--max-generations", "2^20"},
	{"identify", "acorn", "--max-generations", "100"},
}

// jsonAPI has a line for each JSON field that a command prints, with its type.
func jsonAPI(t *testing.T) (lines []string) {
	for _, example := range jsonExamples {
		args := append(slices.Clone(example), "--json")
		output, err := exec.Command("life", args...).Output()
		if err != nil {
			t.Fatalf("life %s: %v", example, err)
		}
		var value any
		if err := json.Unmarshal(output, &value); err != nil {
			t.Fatalf("life %s: %v", example, err)
		}
		lines = append(lines, describeJSON("$ life "+args[0]+" --json prints $", value)...)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// keyedByData are the fields whose keys are data, and not names of fields.
var keyedByData = []string{".objects", ".emits", ".names", ".samples", ".states"}

// describeJSON returns the type of the value at a JSONPath, and those of all values inside it.
func describeJSON(path string, value any) []string {
	switch value := value.(type) {
	case map[string]any:
		lines := []string{path + " object"}
		for key, field := range value {
			if slices.Contains(keyedByData, filepath.Ext(path)) {
				key = "*"
			}
			lines = append(lines, describeJSON(path+"."+key, field)...)
		}
		return lines
	case []any:
		lines := []string{path + " array"}
		for _, element := range value {
			lines = append(lines, describeJSON(path+"[*]", element)...)
		}
		return lines
	case string:
		return []string{path + " string"}
	case float64:
		return []string{path + " number"}
	case bool:
		return []string{path + " boolean"}
	}
	return []string{path + " null"}
}
