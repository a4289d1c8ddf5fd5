package cluster

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// The keys of Kyverno's ConfigMap that bear on selection. Each is also a Helm value under `config`.
const (
	KeyWebhooks            = "webhooks"
	KeyMatchConditions     = "matchConditions"
	KeyResourceFilters     = "resourceFilters"
	KeyExcludeUsernames    = "excludeUsernames"
	KeyExcludeGroups       = "excludeGroups"
	KeyExcludeRoles        = "excludeRoles"
	KeyExcludeClusterRoles = "excludeClusterRoles"
	keyDefaultRegistry     = "defaultRegistry"
	keyRegistryMutation    = "enableDefaultRegistryMutation"
	keyMaxContextSize      = "maxContextSize"
)

var (
	exclusionKeys = []string{KeyExcludeUsernames, KeyExcludeGroups, KeyExcludeRoles, KeyExcludeClusterRoles}
	deliveryKeys  = append([]string{KeyWebhooks, KeyMatchConditions, KeyResourceFilters}, exclusionKeys...)
	keys          = append([]string{keyDefaultRegistry, keyRegistryMutation, keyMaxContextSize}, deliveryKeys...)
)

// Settings is Kyverno's configuration.
type Settings struct {
	// NamespaceSelector and ObjectSelector go on every webhook, and so does the list MatchConditions.
	NamespaceSelector, ObjectSelector, MatchConditions *yamlnode.Node

	Filters    []Filter
	Exclusions []Exclusion

	DefaultRegistry               string
	EnableDefaultRegistryMutation bool
	// MaxContextSize is a quantity as written, or "" for Kyverno's default.
	MaxContextSize string

	// ForceIgnore makes every failure policy Ignore. SparesBootstrap keeps Nodes and certificate
	// requests from the webhooks that have Fail.
	ForceIgnore, SparesBootstrap Flag
	Scans, ScanSkipsFilters      Flag
	// BackgroundUser is the username of the background controller.
	BackgroundUser string

	values      map[string]setting
	release     release
	names       names
	deployments map[Controller]*deployment
	// templates has the chart's entry for each filter that it made.
	templates map[string]string
	// configMap is Kyverno's, if the text has it. If it is complete, a key that it lacks is empty.
	configMap  *yamlnode.Node
	isComplete bool
}

// setting is one key's value: a string as a ConfigMap holds it, or what Helm would turn into one.
type setting struct {
	node *yamlnode.Node
	from string
}

// Filter is one entry of resourceFilters.
type Filter struct {
	Text            string
	At              report.Range
	Kind            kube.KindSelector
	Namespace, Name string
	// OnlyKind is the kind's name, unless it has a wildcard. It rules out most filters at a glance.
	OnlyKind string
}

// Exclusion is one entry of excludeGroups or its like.
type Exclusion struct {
	Key     string
	Pattern string
	At      report.Range
	// Negated is set for an entry that starts with "!": a requester that it matches is never excluded.
	Negated bool
}

// Most scenarios change nothing, and settings do not change once read.
var defaultSettings = sync.OnceValue(func() *Settings {
	settings, _ := new(sources).settings()
	for _, node := range []*yamlnode.Node{settings.NamespaceSelector, settings.ObjectSelector, settings.MatchConditions, settings.names.values} {
		node.Shared()
	}
	for _, value := range settings.values {
		value.node.Shared()
	}
	return settings
})

func readSettings(all *sources) (*Settings, []report.Problem) {
	mayConfigure := func(configMap *yamlnode.Node) bool {
		return HoldsSettings(configMap) || warnOfLookalike(configMap) != nil
	}
	if len(all.release.layers) == 0 && len(all.deployments) == 0 && !slices.ContainsFunc(all.configMaps, mayConfigure) {
		return defaultSettings(), nil
	}
	return all.settings()
}

func (s *Settings) set(data *yamlnode.Node, from string) {
	for _, field := range data.Fields() {
		s.values[field.Name] = setting{field.Value, from}
	}
}

func (s *Settings) parse() []report.Problem {
	filters, problems := parseFilters(s.values[KeyResourceFilters].node)
	s.Filters = filters
	for _, key := range exclusionKeys {
		s.Exclusions = append(s.Exclusions, parseExclusions(key, s.values[key].node)...)
	}
	webhooks, badWebhooks := structure[webhookSelectors](s, KeyWebhooks, "a map of label selectors")
	s.NamespaceSelector, s.ObjectSelector = webhooks.Get("namespaceSelector"), webhooks.Get("objectSelector")
	conditions, badConditions := structure[[]matchCondition](s, KeyMatchConditions, "a list of names and expressions")
	s.MatchConditions = conditions

	s.DefaultRegistry = "docker.io"
	s.MaxContextSize = s.values[keyMaxContextSize].node.Str()
	registry := s.values[keyDefaultRegistry].node.Str()
	if host, _, _ := strings.Cut(registry, "/"); hostName().MatchString(host) && strings.Trim(host, "0123456789.") != "" {
		s.DefaultRegistry = registry
	}
	enabled, err := strconv.ParseBool(s.values[keyRegistryMutation].node.Str())
	s.EnableDefaultRegistryMutation = enabled || err != nil
	return append(append(problems, badWebhooks...), badConditions...)
}

// Kyverno ignores a default registry that is not a plain DNS name: one with a port, or an address.
var hostName = lazy.Regexp(`^\w[\w-]*(\.\w[\w-]*)*\.?$`)

// pieces returns the strings that a list-like key is made of: a ConfigMap's one, or Helm's items.
func pieces(n *yamlnode.Node) []*yamlnode.Node {
	if n.Kind() == yamlnode.List {
		return n.Items()
	}
	return []*yamlnode.Node{n}
}

var filterEntry = lazy.Regexp(`\[[^\[\]]*\]`)

// parseFilters keeps spaces inside an entry, as Kyverno does, and warns of what then matches nothing.
func parseFilters(n *yamlnode.Node) (filters []Filter, problems []report.Problem) {
	for _, piece := range pieces(n) {
		for _, span := range filterEntry().FindAllStringIndex(piece.Str(), -1) {
			filter := Filter{Text: piece.Str()[span[0]:span[1]], At: piece.Range()}
			if n.Len() < 2 && n.Kind() == yamlnode.String && len(n.Str()) <= longestLocated {
				filter.At = piece.Span(span[0], span[1])
			}
			parts := strings.Split(strings.Trim(filter.Text, "[]"), ",")
			if len(parts) != 3 || strings.ContainsAny(filter.Text, " \t\n") {
				problems = append(problems, report.Warning(codeInvalid, filter.At,
					report.Code(filter.Text)+" is not `[Kind,namespace,name]` without spaces, so it will not filter what it seems to."))
			}
			parts = append(parts, "", "")
			if len(parts) <= 5 && parts[0] != "" {
				filter.Kind = kube.ParseKind(parts[0])
				filter.Namespace = parts[1]
				filter.Name = parts[2]
				if !kube.HasWildcard(filter.Kind.Kind) {
					filter.OnlyKind = filter.Kind.Kind
				}
				filters = append(filters, filter)
			}
		}
	}
	return filters, problems
}

// Finding an entry in its text takes a pass over the text, so a huge one is marked as a whole.
const longestLocated = 32 << 10

func parseExclusions(key string, n *yamlnode.Node) (exclusions []Exclusion) {
	for _, piece := range pieces(n) {
		for entry := range strings.SplitSeq(piece.Str(), ",") {
			pattern, negated := strings.CutPrefix(strings.TrimSpace(entry), "!")
			pattern = strings.TrimSpace(pattern)
			if pattern != "" {
				exclusions = append(exclusions, Exclusion{Key: key, Pattern: pattern, At: piece.Range(), Negated: negated})
			}
		}
	}
	return exclusions
}
