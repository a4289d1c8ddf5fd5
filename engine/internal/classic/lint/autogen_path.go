package lint

import (
	"slices"

	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/classic/jmespath"
)

var autogenPath = Check{Code: "autogen-path", Run: findAutogenPath}

func findAutogenPath(p *pass) {
	if len(p.generated) == 0 {
		return
	}
	for _, c := range p.preconditions {
		for _, u := range c.uses {
			for _, field := range []string{"namespace", "name"} {
				path := jmespath.Path{"request", "object", "metadata", field}
				if slices.ContainsFunc(u.parsed.Paths(), func(read jmespath.Path) bool { return slices.Equal(read, path) }) {
					p.Warn(u.at(), "The autogen rules read this in the Pod template, which has no %s, so there it is an error or takes its fallback. Use `request.%s`.", field, field).
						Fix("Write", "`request."+field+"`", u.replace(show.Path(path), "request."+field))
				}
			}
		}
	}
}
