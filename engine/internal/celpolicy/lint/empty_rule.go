package lint

import (
	"whymatch/engine/internal/base/edit"
)

var emptyRule = check{Code: "cel-empty-rule", Run: findEmptyRule, SharesPlaces: true}

func findEmptyRule(p *pass) {
	for _, rule := range p.resourceRules() {
		for _, field := range []string{"apiGroups", "apiVersions", "resources", "operations"} {
			if rule.Get(field).Len() == 0 {
				p.Warn(rule.Nearest(field).HeadRange(), "With nothing in `%s`, this rule matches no request: a list that is left out does not mean all. List the values, or write `[\"*\"]`.", field).
					Fix("Write", field+`: ["*"]`, edit.Set(rule, []string{field}, []string{"*"}))
			}
		}
	}
}
