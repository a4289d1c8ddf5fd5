package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"whymatch/engine/report"
)

// scenario is one that the cluster can be given.
type scenario struct {
	policies, requests, existing []object
	namespaces                   map[string]object
}

var (
	// These would make Kyverno or the API server open a connection, or answer differently each time.
	outsideInPolicy = regexp.MustCompile(`^(verifyImages|imageRegistry|service|manifests|globalReference)$|ImageValidatingPolicy|/proxy\b|` +
		`\b(http|globalContext)\s*\.|GetMetadata|is_external_url|time_now|time_since|time\.now|random\s*\(`)
	outsideInObject = regexp.MustCompile(`^(clientConfig|APIService|GlobalContextEntry)$`)
)

// readScenario refuses what the cluster must not get, or cannot. hasFlags says that Kyverno was
// started with the settings that the scenario's Helm values describe.
func readScenario(texts report.Scenario, hasFlags bool) (*scenario, error) {
	policies, errPolicy := documents(texts.Policy)
	requests, errRequest := documents(texts.Request)
	known, errCluster := documents(texts.Cluster)
	if err := errors.Join(errPolicy, errRequest, errCluster); err != nil {
		return nil, err
	}
	for _, document := range slices.Concat(policies, requests, known) {
		if found := reachesOutside(document); found != "" {
			return nil, fmt.Errorf("%s needs a network, a clock or chance", found)
		}
	}
	if slices.ContainsFunc(policies, func(policy object) bool { return find(readsDryRun, map[string]any(policy)) != "" }) {
		return nil, errors.New("a policy reads dryRun, and each request is sent as a dry run")
	}
	s := &scenario{policies: policies, requests: requests, namespaces: map[string]object{}}
	for _, document := range known {
		switch {
		case document.kind() == "" && hasFlags:
		case document.kind() == "", document.name() == "kyverno" && document.namespace() == "kyverno":
			return nil, errors.New("it changes Kyverno's settings")
		case document.kind() == "Namespace":
			s.namespaces[document.name()] = document
		default:
			s.existing = append(s.existing, document)
		}
	}
	return s, nil
}

var readsDryRun = regexp.MustCompile(`\bdryRun\b`)

// reachesOutside returns the words that do, if any. A policy is one in whichever text it stands.
func reachesOutside(document object) string {
	if found := find(outsideInObject, map[string]any(document)); found != "" {
		return found
	}
	for _, o := range []object{document, document.field("object"), document.field("oldObject")} {
		if !strings.Contains(o.text("apiVersion"), "kyverno.io/") {
			continue
		}
		if found := find(outsideInPolicy, map[string]any(o)); found != "" {
			return found
		}
	}
	return ""
}

// find looks in each key and each string.
func find(pattern *regexp.Regexp, value any) string {
	var children []any
	switch value := value.(type) {
	case string:
		return pattern.FindString(value)
	case []any:
		children = value
	case map[string]any:
		for key, child := range value {
			children = append(children, key, child)
		}
	}
	for _, child := range children {
		if found := find(pattern, child); found != "" {
			return found
		}
	}
	return ""
}
