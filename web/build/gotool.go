package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const (
	cacheDir     = ".cache"
	generatedDir = "web/src/generated"
)

// modulesDir keeps what was linked. A build in a fresh clone can be given that of another checkout.
var modulesDir = cmp.Or(os.Getenv("WHYMATCH_MODULES"), cacheDir+"/modules")

var wasmEnv = []string{"GOOS=js", "GOARCH=wasm"}

// Inlining would make a module a third larger, so it is on only where it measurably gains speed.
var moduleFlags = []string{
	"-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=all=-l",
	"-gcflags=runtime=", "-gcflags=internal/runtime/...=", "-gcflags=internal/abi=", "-gcflags=internal/bytealg=",
}

func goTool(env []string, args ...string) ([]byte, error) {
	var complaints bytes.Buffer
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), env...)
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, &complaints)
	}
	return out, nil
}

// goRun returns what a command prints. With its paths trimmed, Go's cache holds it for a clone in any folder.
func goRun(pkg string) ([]byte, error) { return goTool(nil, "run", "-trimpath", pkg) }

// compileModules makes one call of Go, which then links side by side. Its output stays in the cache,
// where Go sees that it need not link again.
func compileModules(packages []string) error {
	_, err := goTool(wasmEnv, slices.Concat([]string{"build", "-o", modulesDir + "/"}, moduleFlags, packages)...)
	return err
}

// readModule returns what compileModules made of a package.
func readModule(pkg string) ([]byte, error) {
	module, err := os.ReadFile(filepath.Join(modulesDir, filepath.Base(pkg)))
	if err != nil {
		return nil, err
	}
	return shrinkData(module)
}

func goRoot() (string, error) {
	out, err := goTool(nil, "env", "GOROOT")
	return strings.TrimSpace(string(out)), err
}

// generateSources writes what the TypeScript takes from Go: the bridge's types, and the glue that
// belongs to this toolchain.
func generateSources() error {
	types, err := goRun("./web/build/types")
	if err != nil {
		return err
	}
	root, err := goRoot()
	if err != nil {
		return err
	}
	glue, err := os.ReadFile(filepath.Join(root, "lib/wasm/wasm_exec.js"))
	if err != nil {
		return err
	}
	return files{"types.ts": types, "wasm_exec.js": glue, "wasm_exec.d.ts": []byte("export {}\n")}.writeTo(generatedDir)
}

// fromCommand makes a data file of what a Go command prints.
func fromCommand(pkg string) func() ([]byte, error) {
	return func() ([]byte, error) { return goRun(pkg) }
}
