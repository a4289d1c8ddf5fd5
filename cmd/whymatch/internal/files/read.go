// Package files finds and reads the files that a command is given.
package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/engine/sorting"
)

// Stdin is the path of standard input.
const Stdin = "-"

// File is a file as text.
type File = sorting.File

// Read reads a file, or standard input.
func Read(path string) (File, error) {
	name := path
	read := os.ReadFile
	if path == Stdin {
		name = "<stdin>"
		read = func(string) ([]byte, error) { return io.ReadAll(os.Stdin) }
	}
	content, err := read(path)
	if err != nil {
		return File{}, Unreadable(name, err)
	}
	text, err := Decode(content)
	if err != nil {
		return File{}, Unreadable(name, err)
	}
	return File{Name: name, Text: text, AnySize: true}, nil
}

// Decode reads bytes as browsers and kubectl do: UTF-8, or UTF-16 after a byte order mark.
func Decode(content []byte) (string, error) {
	decoded, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), unicode.UTF8.NewDecoder()), content)
	if slices.Contains(decoded, 0) {
		return "", cli.Fail("It is not text in UTF-8, or in UTF-16 with a byte order mark. If it is YAML, save it as UTF-8.")
	}
	return string(decoded), err
}

// Unreadable puts an error of the file system in plain words, after the name of its file.
func Unreadable(name string, err error) error {
	if failed, isOfPath := errors.AsType[*fs.PathError](err); isOfPath {
		err = failed.Err
	}
	// Each platform has other words for it.
	if errors.Is(err, fs.ErrNotExist) {
		err = missing{}
	}
	return fmt.Errorf("%s: %w", name, err)
}

type missing struct{}

func (missing) Error() string { return "no such file or directory" }
func (missing) Unwrap() error { return fs.ErrNotExist }

// IsYAML reports whether a name is that of a YAML or a JSON file.
func IsYAML(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
}

// ReadYAML reads the YAML and JSON files under some paths.
func ReadYAML(paths ...string) ([]File, Found, error) {
	found, err := Search{Wants: IsYAML}.Under(paths...)
	if err != nil {
		return nil, found, err
	}
	files := make([]File, len(found.Paths))
	for i, path := range found.Paths {
		if files[i], err = found.Read(path); err != nil {
			return nil, found, err
		}
	}
	return files, found, nil
}

// CheckStdin refuses paths that would read standard input twice.
func CheckStdin(paths ...string) error {
	if first := slices.Index(paths, Stdin); first >= 0 && slices.Contains(paths[first+1:], Stdin) {
		return cli.Usage("Only one path can be standard input.")
	}
	return nil
}
