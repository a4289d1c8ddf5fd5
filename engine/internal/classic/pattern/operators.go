package pattern

import (
	"slices"
	"strings"
)

// Operators lists the signs with a meaning that a pattern's text has. A range is `1-9` or `1!-9`.
func Operators(text string) (signs []string) {
	add := func(sign string, isUsed bool) {
		if isUsed && !slices.Contains(signs, sign) {
			signs = append(signs, sign)
		}
	}
	for _, term := range termsOf(text) {
		if i := slices.IndexFunc(operators, func(operator string) bool { return strings.HasPrefix(term, operator) }); i >= 0 {
			add(operators[i], len(term) > 1)
		}
		if ends := rangeForm().FindStringSubmatch(term); ends != nil {
			add("1"+ends[2]+"-9", true)
		}
		add("?*", term == "?*")
		add("*", term != "?*" && strings.ContainsAny(term, "*?"))
	}
	add("|", strings.Contains(text, "|"))
	add("&", strings.Contains(text, "&"))
	return signs
}

func termsOf(text string) []string {
	terms := strings.FieldsFunc(text, func(r rune) bool { return r == '|' || r == '&' })
	for i := range terms {
		terms[i] = strings.TrimSpace(terms[i])
	}
	return terms
}
