package random

import (
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
)

// grammar holds rules by name. docs/oracle.md describes its text form.
type grammar map[string]*rule

// rule is a weighted choice. With columns it is a table, and a choice is a row of cells.
type rule struct {
	columns []string
	choices []choice
	weight  int
}

type choice struct {
	text   string
	weight int
}

const cellSeparator = "│"

var weighted = regexp.MustCompile(`^(\d+)× ?`)

// read adds the rules in the files that match pattern, replacing those of the same names.
func (g grammar) read(files fs.FS, pattern string) error {
	paths, err := fs.Glob(files, pattern)
	if err != nil {
		return err
	}
	for _, path := range paths {
		text, err := fs.ReadFile(files, path)
		if err != nil {
			return err
		}
		if err := g.parse(string(text)); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

func (g grammar) parse(text string) error {
	var current *rule
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		if content == "" || line[0] == '#' {
			continue
		}
		if line[0] != ' ' {
			head, rest, ok := strings.Cut(content, " =")
			if !ok {
				return fmt.Errorf("%q is not NAME = CHOICES", content)
			}
			words := strings.Fields(head)
			current = &rule{columns: words[1:]}
			content = rest
			g[words[0]] = current
		}
		if current == nil {
			return fmt.Errorf("%q belongs to no rule", content)
		}
		if content != "" {
			current.add(content)
		}
	}
	return nil
}

func (r *rule) add(line string) {
	for text := range strings.SplitSeq(line, "¦") {
		c := choice{strings.TrimSpace(text), 1}
		if m := weighted.FindStringSubmatch(c.text); m != nil {
			c.text = c.text[len(m[0]):]
			c.weight, _ = strconv.Atoi(m[1])
		}
		r.choices = append(r.choices, c)
		r.weight += c.weight
	}
}
