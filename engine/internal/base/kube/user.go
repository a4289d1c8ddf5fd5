package kube

import (
	"strings"

	"whymatch/engine/internal/base/yamlnode"
)

const serviceAccountPrefix = "system:serviceaccount:"

// Authenticated is the group of everyone who is signed in.
const Authenticated = "system:authenticated"

// ServiceAccountUser is the username of a ServiceAccount.
func ServiceAccountUser(namespace, name string) string {
	return serviceAccountPrefix + namespace + ":" + name
}

// SplitServiceAccount reads a ServiceAccount's username.
func SplitServiceAccount(username string) (namespace, name string, ok bool) {
	rest, isServiceAccount := strings.CutPrefix(username, serviceAccountPrefix)
	namespace, name, _ = strings.Cut(rest, ":")
	return namespace, name, isServiceAccount && IsDNSLabel(namespace) && IsSubdomain(name)
}

// DefaultGroups are the groups that the API server gives a user.
func DefaultGroups(username string) []string {
	if namespace, _, ok := SplitServiceAccount(username); ok {
		return []string{"system:serviceaccounts", "system:serviceaccounts:" + namespace, Authenticated}
	}
	if strings.HasPrefix(username, "system:node:") {
		return []string{"system:nodes", Authenticated}
	}
	return []string{Authenticated}
}

// SubjectPattern is what a subject is compared as: a username, or for a Group a group's name.
func SubjectPattern(subject *yamlnode.Node) string {
	if subject.Get("kind").Str() == "ServiceAccount" {
		return ServiceAccountUser(subject.Get("namespace").Str(), subject.Get("name").Str())
	}
	return subject.Get("name").Str()
}
