package redact

import (
	"strings"

	"whymatch/engine/internal/base/lazy"
)

const (
	lowerLetters = "abcdefghijklmnopqrstuvwxyz"
	upperLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	letters      = lowerLetters + upperLetters
	digits       = "0123456789"

	shortestRandom = 16
	shortestHex    = 32
)

func isLower(c byte) bool        { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool       { return isLower(c) || isUpper(c) }
func isAlphanumeric(c byte) bool { return isLetter(c) || '0' <= c && c <= '9' }

var (
	switchWords = wordSet(`true false yes no on off null none nil enabled disabled required optional auto always never 0 1`)
	waysToLogIn = wordSet(`authorization basic digest bearer token password key apikey jwt oauth oauth2 oidc openid saml sso ldap kerberos
		iam tls mtls x509 cert md5 scram-sha-256 plain sasl trust anonymous local internal external default kubernetes webhook rbac`)
	// A value that is filled in elsewhere, by Kyverno, Helm, Kubernetes or a shell.
	reference = lazy.Regexp(`^(?:(?:Bearer|Basic|[Tt]oken) )?(?:\{\{[^{}]*\}\}|\$\([^()]*\)|\$\{[\w.]+\}|\$[A-Z][A-Z_]*\d?|[:/ -]|[?*]+)+$`)
	// Base64 can start with a slash too, but hardly without a capital.
	filePath = lazy.Regexp(`^(?:\.{0,2}|~)/[a-z0-9._/-]+$` +
		`|^/(?:app|config|data|etc|home|mnt|opt|root|run|secrets|srv|tmp|usr|var|vault)/[\w./-]+$` +
		`|^[\w$./-]+\.(?:key|pem|crt|json|ya?ml|txt|jks|p12)$` +
		`|^[a-z][a-z0-9_-]*/[\w./-]+\.[a-z]{2,7}$`)
	duration     = lazy.Regexp(`^(?:\d{1,4}(?:ms|s|m|h|d)){1,3}$`)
	amount       = lazy.Regexp(`^[\d.]+[kKMG]?i?$`)
	policySyntax = lazy.Regexp(`\{\{|[*?]|^[!<>]|\|`)
	oneWord      = lazy.Regexp(`^[\w+/=%-]+$`)
	userPassword = lazy.Regexp(`^[[:graph:]]+:[[:print:]]+$`)
)

// holdsValue is false for what is empty, a variable, or redacted already.
func holdsValue(value string) bool {
	return value != "" && !reference().MatchString(value) && !onlyPlaceholders().MatchString(value)
}

// isSecret judges a value under a name with this hint.
func (s search) isSecret(name hint, value string) bool {
	switch {
	case name == ordinary, !holdsValue(value), switchWords()[strings.ToLower(value)], filePath().MatchString(value):
		return false
	case duration().MatchString(value), s.inPolicy && policySyntax().MatchString(value):
		return false
	case name == setting:
		return !amount().MatchString(value)
	case name == login:
		return !waysToLogIn()[strings.ToLower(value)] && !strings.Contains(value, "://")
	}
	return name == credential || looksRandom(value) || userPassword().MatchString(decoded(value))
}

func looksRandom(value string) bool {
	if len(value) < shortestRandom || !oneWord().MatchString(value) || !strings.ContainsAny(value, digits) {
		return false
	}
	isHex := len(value) >= shortestHex && strings.Trim(strings.ToLower(value), digits+"abcdef-") == ""
	return isHex || strings.ContainsAny(value, lowerLetters) && strings.ContainsAny(value, upperLetters)
}
