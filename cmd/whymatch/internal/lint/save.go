package lint

import (
	"bytes"
	"errors"
	"os"

	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"whymatch/cmd/whymatch/internal/files"
)

// repair is a file's text before and after its fixes.
type repair struct {
	before, after string
	// codes has an entry for each fix.
	codes []string
	// unfixed is what to report if the file cannot be written.
	unfixed linted
}

// fixedFile is a file that --fix has written.
type fixedFile struct {
	File  string   `json:"file"`
	Codes []string `json:"codes"`
}

func (out *outcome) save(all []linted) {
	// Links can lead to one file twice.
	saved := map[string]string{}
	for i, file := range all {
		if file.repair == nil {
			continue
		}
		target := resolved(file.name)
		if saved[target] == file.repair.after {
			continue
		}
		if err := rewrite(target, file.repair.before, file.repair.after); err != nil {
			out.unwritten = append(out.unwritten, "--fix has not changed "+files.Unreadable(file.name, err).Error()+".")
			all[i] = file.repair.unfixed
			continue
		}
		saved[target] = file.repair.after
		out.fixed = append(out.fixed, fixedFile{file.name, file.repair.codes})
	}
}

// encodings are those that files.Decode reads.
var encodings = []encoding.Encoding{
	unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

const ownerWrites = 0o200

// rewrite replaces a file whole or not at all, in the encoding that gives its very bytes.
func rewrite(path, before, after string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular() || info.Mode()&ownerWrites == 0:
		return errors.New("it is read-only")
	case hasHardLinks(info):
		return errors.New("it has hard links, which would keep the old text")
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for _, e := range encodings {
		if old, err := e.NewEncoder().String(before); err != nil || old != string(content) {
			continue
		}
		encoded, err := e.NewEncoder().Bytes([]byte(after))
		if err != nil {
			return err
		}
		defer restoreOwner(path, info)
		return atomic.WriteFile(path, bytes.NewReader(encoded))
	}
	return errors.New("it has bytes that are not UTF-8 or UTF-16, or has changed since it was read")
}
