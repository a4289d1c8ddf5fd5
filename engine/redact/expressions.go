package redact

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
)

var (
	secretKindInCEL = lazy.Regexp(`kind["']?\s*:\s*(?:dyn\(\s*)?["']Secret["']`)
	// Where a Secret's data starts: in a map or an Object, or in a JSONPatch.
	dataInCEL = lazy.Regexp(`\b(?:data|stringData)["']?\s*:|["']/(?:data|stringData)\b[^{}]*?\bvalue\s*:`)
	// A string, or a mark that starts or ends a value.
	tokenOfCEL = lazy.Regexp(`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[(){}\[\],]`)
)

// withExpression amends what was found in a scalar, if that is a CEL expression that writes a Secret.
// Its code holds no secret, and the strings that it writes into the data do.
func withExpression(n *yamlnode.Node, found []secret) []secret {
	text := n.Str()
	if n.Key().Str() != "expression" || !secretKindInCEL().MatchString(text) && !isMutationOfSecrets(n) {
		return found
	}
	found = slices.DeleteFunc(found, func(s secret) bool { return s.doubtful && isCode(text, s.span) })
	for end := 0; ; {
		start := dataInCEL().FindStringIndex(text[end:])
		if start == nil {
			return found
		}
		isEncoded := !strings.Contains(text[end+start[0]:end+start[1]], "stringData")
		var values []span
		values, end = stringsOfValue(text, end+start[1])
		for _, at := range values {
			if holdsValue(at.of(text)) {
				found = append(found, secret{span: at, value: at.of(text), encoded: isEncoded, doubtful: true})
			}
		}
	}
}

// isCode reports whether a span is a value that starts outside the strings, on a line without a comment.
func isCode(text string, at span) bool {
	line := text[strings.LastIndexByte(text[:at.start], '\n')+1 : at.start]
	outside := tokenOfCEL().ReplaceAllString(line, "")
	return !strings.ContainsAny(outside, `"'`) && !strings.Contains(outside, "//")
}

func isMutationOfSecrets(expression *yamlnode.Node) (found bool) {
	mutations := expression.Parent().Parent().Parent()
	if mutations.Key().Str() != "mutations" {
		return false
	}
	mutations.Parent().Walk(func(n *yamlnode.Node) {
		found = found || slices.Contains(n.Get("resources").Strings(), "secrets")
	})
	return found
}

// stringsOfValue reads one value, and gives the insides of its strings that are neither a key nor an index.
func stringsOfValue(text string, start int) (values []span, end int) {
	for depth := 0; ; {
		match := tokenOfCEL().FindStringIndex(text[start:])
		if match == nil {
			return values, len(text)
		}
		token := span{match[0], match[1]}.moved(start)
		start = token.end
		switch mark := text[token.start]; {
		case mark == '"' || mark == '\'':
			isKey := strings.HasPrefix(strings.TrimSpace(text[token.end:]), ":")
			if !isKey && text[token.start-1] != '[' {
				values = append(values, span{token.start + 1, token.end - 1})
			}
		case strings.IndexByte("({[", mark) >= 0:
			depth++
		case depth == 0:
			return values, token.end
		case mark != ',':
			depth--
		}
	}
}
