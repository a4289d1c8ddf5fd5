package lint

import (
	"whymatch/engine/internal/classic/lint/region"
)

var subresourceMetadata = Check{Code: "subresource-metadata", Run: findSubresourceMetadata}

func findSubresourceMetadata(p *pass) {
	for _, filter := range p.written.filters() {
		kinds := region.Of(filter).With(region.Kinds)
		if len(kinds) == 0 {
			continue
		}
		var blind []string
		if every(kinds[0].Values, isConnection) {
			blind = []string{"names", "name", "selector", "annotations"}
		} else if every(kinds[0].Values, func(kind region.Value) bool { return kind[3] == "scale" || kind[3] == "eviction" }) {
			blind = []string{"selector", "annotations"}
		}
		for _, name := range blind {
			if field := filter.Get("resources", name); !field.IsNull() {
				p.Warn(field.HeadRange(), "The object in a request for %s does not carry its parent's metadata, so `%s` has nothing to read. Test `request.name` in a precondition, or fetch the parent with an `apiCall`.",
					quote(kinds[0].Node), name)
			}
		}
	}
}
