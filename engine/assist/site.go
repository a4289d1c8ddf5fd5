package assist

import (
	"slices"
	"strings"
)

// site is where in a document the cursor stands. Text that is being typed is seldom valid YAML,
// so it is found from indentation and brackets alone.
type site struct {
	path []string // the keys that lead there; lists are left out
	// typed is the scalar up to the cursor, without its opening quote.
	typed string
	// A list's item can turn out to be either a key or a value.
	key, value bool
	quote      byte // that opened the scalar, or 0
	inFlow     bool
}

type blockKey struct {
	name   string
	indent int
}

// bracket is a flow collection that is still open.
type bracket struct {
	isMap bool
	key   string // of the value being read
}

type scanner struct {
	keys     []blockKey
	brackets []bracket
	// Lines indented more than scalarParent go on with the scalar. It is -1 when there is none.
	scalarParent int
	site         site
}

// siteAfter returns the site at the end of the start of a document.
func siteAfter(text string) site {
	s := scanner{scalarParent: -1}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		s.line(strings.TrimSuffix(line, "\r"), i == len(lines)-1)
	}
	return s.here()
}

// eachValue visits the site at the end of each line that ends in a value.
func eachValue(document string, visit func(site)) {
	s := scanner{scalarParent: -1}
	for line := range strings.Lines(document) {
		s.line(strings.TrimRight(line, "\r\n"), false)
		if s.site.value {
			visit(s.here())
		}
	}
}

func (s *scanner) here() site {
	here := s.site
	for _, key := range s.keys {
		here.path = append(here.path, key.name)
	}
	for _, b := range s.brackets {
		if b.key != "" {
			here.path = append(here.path, b.key)
		}
	}
	return here
}

func (s *scanner) line(line string, last bool) {
	rest := strings.TrimLeft(line, " ")
	indent := len(line) - len(rest)
	switch {
	case rest == "" && !last:
	case s.scalarParent >= 0 && indent > s.scalarParent:
		s.site.typed += "\n" + rest
		s.site.key = false
	case strings.HasPrefix(rest, "#"):
		s.site = site{}
	case len(s.brackets) > 0:
		s.flow(rest)
	default:
		s.block(rest, indent)
	}
}

func (s *scanner) block(rest string, indent int) {
	parent := indent - 1
	isItem := false
	if strings.HasPrefix(rest, "- ") || rest == "-" {
		parent = indent
		isItem = true // a list may be indented no more than its key
	}
	s.keys = slices.DeleteFunc(s.keys, func(key blockKey) bool { return key.indent > parent })
	for strings.HasPrefix(rest, "- ") {
		item := strings.TrimLeft(rest[1:], " ")
		parent = indent
		indent = indent + len(rest) - len(item)
		rest = item
	}
	s.site = site{key: true, value: isItem}
	s.scalarParent = -1
	if name, value, ok := cutKey(rest); ok {
		s.keys = append(s.keys, blockKey{name, indent})
		s.site = site{value: strings.HasPrefix(value, " ")}
		parent = indent
		rest = strings.TrimLeft(value, " ")
	}
	switch {
	case rest == "" || rest[0] == '&':
	case rest[0] == '#':
		s.site = site{}
	case opensFlow(rest):
		s.flow(rest)
	default:
		s.scalar(rest)
		if s.site.value {
			s.scalarParent = parent
		}
	}
}

func (s *scanner) scalar(text string) {
	s.site.typed, s.site.quote = text, 0
	if text == "" {
		return
	}
	if isQuote(text[0]) {
		s.site.typed, s.site.quote = text[1:], text[0]
	} else if strings.Contains(text, " #") {
		s.site.key, s.site.value = false, false
	}
}

func (s *scanner) flow(text string) {
	start := 0 // of the scalar being read
	for i := 0; i < len(text); i++ {
		token := strings.TrimSpace(text[start:i])
		switch c := text[i]; {
		case isQuote(c) && token == "":
			i += closingQuote(text[i:])
			continue
		case c == '[' || c == '{':
			s.brackets = append(s.brackets, bracket{isMap: c == '{'})
		case c == ']' || c == '}':
			s.brackets = s.brackets[:len(s.brackets)-1]
			if len(s.brackets) == 0 {
				s.site = site{}
				return
			}
		case c == ',':
			s.brackets[len(s.brackets)-1].key = ""
		case c == ':' && endsKey(text, i):
			s.brackets[len(s.brackets)-1].key = strings.Trim(token, `"'`)
		default:
			continue
		}
		start = i + 1
	}
	open := s.brackets[len(s.brackets)-1]
	isKey := open.isMap && open.key == ""
	s.site = site{key: isKey, value: !isKey, inFlow: true}
	s.scalar(strings.TrimLeft(text[start:], " "))
}

// cutKey splits "name: value" after the colon.
func cutKey(text string) (name, value string, ok bool) {
	if text == "" || text[0] == '[' || text[0] == '{' {
		return "", "", false
	}
	from := 0
	if isQuote(text[0]) {
		from = closingQuote(text)
	}
	for i := from; i < len(text); i++ {
		if text[i] == ':' && endsKey(text, i) {
			return strings.Trim(text[:i], `"' `), text[i+1:], true
		}
	}
	return "", "", false
}

func endsKey(text string, colon int) bool {
	return colon+1 == len(text) || text[colon+1] == ' ' || (colon > 0 && text[colon-1] == '"')
}

// A variable that lacks its quotes is still a variable to whoever types it.
func opensFlow(text string) bool {
	return text[0] == '[' || (text[0] == '{' && !strings.HasPrefix(text, "{{"))
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// closingQuote returns the offset of the quote that closes the one at the start, or the text's length.
func closingQuote(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] == text[0] {
			return i
		}
		if text[i] == '\\' && text[0] == '"' {
			i++
		}
	}
	return len(text)
}
