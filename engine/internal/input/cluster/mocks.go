package cluster

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// The answers that the CLI's files give for a network: a Test's mocks, and a Context's images.

var mockFields = []string{"apiCallResponses", "globalContextEntries"}

// holdsOnlyMocks tells a Test that is here for its mocks from a whole manifest.
func holdsOnlyMocks(test *yamlnode.Node) bool {
	return !test.Has("results") && !test.Has("policies") && slices.ContainsFunc(mockFields, func(name string) bool { return test.Has(name) })
}

func (c *Cluster) addMocks(test *yamlnode.Node) []report.Problem {
	c.calls = append(c.calls, test.Get("apiCallResponses").Items()...)
	problems := slices.Concat(checkFields(test, slices.Concat(headerFields, mockFields)...), checkKinds(test, yamlnode.List, mockFields...))
	for _, entry := range test.Get("globalContextEntries").Items() {
		if entry.Get("data") != nil && !entry.Has("fieldPath") && !entry.Has("projections") {
			c.globalEntries = append(c.globalEntries, entry)
		} else {
			problems = append(problems, report.Warning(codeUnread, entry.HeadRange(), "Only an entry with a `name` and its `data`, and nothing else, is read here."))
		}
	}
	return problems
}

// MockedCall returns what an item of `apiCallResponses` is for. With no method it is for any.
func MockedCall(call *yamlnode.Node) (method, address string) {
	field := func(name string) string { return strings.TrimSpace(call.Get(name).Str()) }
	return strings.ToUpper(field("method")), field("url") + field("urlPath")
}

// MocksCalls reports whether the text has an answer to any call.
func (c *Cluster) MocksCalls() bool { return len(c.calls) > 0 }

// Response returns the mocked answer to a call, or a nil body.
func (c *Cluster) Response(method, address string) (body *yamlnode.Node, status int64) {
	for _, wanted := range []string{method, ""} {
		for _, call := range c.calls {
			if own, to := MockedCall(call); own == wanted && to == address {
				if status, _ = call.Get("response", "statusCode").Value().(int64); status == 0 {
					status = 200
				}
				return call.Get("response", "body"), status
			}
		}
	}
	return nil, 0
}

// MocksGlobalEntries reports whether the text has the value of any GlobalContextEntry.
func (c *Cluster) MocksGlobalEntries() bool { return len(c.globalEntries) > 0 }

// GlobalEntry returns the mocked value of a GlobalContextEntry, or nil.
func (c *Cluster) GlobalEntry(name string) *yamlnode.Node {
	return lastWith(c.globalEntries, "name", name).Get("data")
}

// ImageData returns what a Context says of an image, or nil.
func (c *Cluster) ImageData(image string) *yamlnode.Node { return lastWith(c.images, "image", image) }

func lastWith(items []*yamlnode.Node, field, value string) *yamlnode.Node {
	for _, item := range slices.Backward(items) {
		if item.Get(field).Str() == value {
			return item
		}
	}
	return nil
}
