package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

// declaration is a named Go type, with what is needed to resolve the names in it.
type declaration struct {
	*ast.TypeSpec
	doc  *ast.CommentGroup
	file *ast.File
	from *sourcePackage
}

type sourcePackage struct {
	path, group string
	types       map[string]declaration
}

// packages holds the packages that have been read, by import path.
type packages map[string]*sourcePackage

func (p packages) find(importPath, name string) declaration {
	if p[importPath] == nil {
		p[importPath] = readPackage(importPath)
	}
	found, isDeclared := p[importPath].types[name]
	if !isDeclared {
		log.Fatalf("%s has no type %s", importPath, name)
	}
	return found
}

// resolve finds the type that a name in a declaration stands for.
func (p packages) resolve(name ast.Expr, in declaration) declaration {
	qualified, isQualified := name.(*ast.SelectorExpr)
	if !isQualified {
		return p.find(in.from.path, name.(*ast.Ident).Name)
	}
	qualifier := qualified.X.(*ast.Ident).Name
	for _, imported := range in.file.Imports {
		importPath := strings.Trim(imported.Path.Value, `"`)
		localName := path.Base(importPath)
		if imported.Name != nil {
			localName = imported.Name.Name
		}
		if localName == qualifier {
			return p.find(importPath, qualified.Sel.Name)
		}
	}
	log.Fatalf("%s does not import %s", in.from.path, qualifier)
	return declaration{}
}

// title is the type's name in the table. For a kind, it is its apiVersion and kind.
func (d declaration) title() string {
	return path.Join(d.from.group, path.Base(d.from.path), d.Name.Name)
}

func readPackage(importPath string) *sourcePackage {
	p := &sourcePackage{path: importPath, types: map[string]declaration{}}
	names, _ := filepath.Glob(filepath.Join(download(importPath), "*.go"))
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") || strings.HasSuffix(name, ".pb.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			log.Fatal(err)
		}
		for _, top := range file.Decls {
			if general, isGeneral := top.(*ast.GenDecl); isGeneral {
				p.declare(general, file)
			}
		}
	}
	return p
}

func (p *sourcePackage) declare(general *ast.GenDecl, file *ast.File) {
	for _, spec := range general.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			p.types[spec.Name.Name] = declaration{spec, general.Doc, file, p}
		case *ast.ValueSpec:
			if spec.Names[0].Name == "GroupName" {
				p.group = strings.Trim(spec.Values[0].(*ast.BasicLit).Value, `"`)
			}
		}
	}
}

// download returns a package's folder. It runs outside the oracle's module, whose versions are Kyverno's.
func download(importPath string) string {
	module, inner, _ := strings.Cut(strings.TrimPrefix(importPath, "k8s.io/"), "/")
	command := exec.Command("go", "mod", "download", "-json", "k8s.io/"+module+"@"+release)
	command.Dir = os.TempDir()
	output, err := command.Output()
	if err != nil {
		log.Fatalf("%v: %s", err, output)
	}
	var answer struct{ Dir string }
	err = json.Unmarshal(output, &answer)
	if err != nil {
		log.Fatal(err)
	}
	return filepath.Join(answer.Dir, inner)
}

// markers returns the values of the comment lines of the form +name=value.
func markers(doc *ast.CommentGroup, name string) []string {
	var values []string
	for line := range strings.Lines(doc.Text()) {
		if value, isMarker := strings.CutPrefix(strings.TrimSpace(line), "+"+name+"="); isMarker {
			values = append(values, value)
		}
	}
	return values
}
