package redact

import (
	"slices"
	"strings"
	"sync"
)

// hint is what a name says of its value.
type hint uint8

const (
	ordinary hint = iota
	// ambiguous names, such as `key`, hold a secret only if the value looks like one.
	ambiguous
	// setting names, such as MAX_TOKENS, hold a secret unless the value is an amount.
	setting
	// login names, such as REDIS_AUTH, hold a secret unless the value is a way to log in.
	login
	credential
)

func wordSet(words string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(words) {
			set[word] = true
		}
		return set
	})
}

var (
	credentialWords = wordSet(`pw pswd pat psk pin otp totp salt pepper cred creds jwt bearer
		authorization mnemonic dockercfg dockerconfigjson masterauth rootpw bindpw`)
	// These count at the end of a longer word too: PGPASSWORD.
	credentialEndings = strings.Fields(`pass pwd password passwd passphrase passcode secret token credential
		apikey accesskey secretkey secretkeybase privatekey privkey authkey masterkey licensekey encryptionkey signingkey`)
	// These end like one, and are none.
	lookalikes     = wordSet(`bypass compass encompass surpass overpass multipass lowpass highpass askpass oldpwd`)
	ambiguousWords = wordSet(`key auth cookie session signature sig seed hmac license dsn`)

	// After a credential's word, these make the name one of something about it: TOKEN_FILE, secretName.
	describingWords = wordSet(`name namespace ref reference file filename path dir directory folder location
		url uri endpoint host server address addr region port id arn type kind class format mode method scheme provider
		store engine backend driver source selector label annotation prefix suffix header field param env var
		ttl age expiration expiry expire lifetime timeout duration period interval second minute hour day time
		length len size count limit max min policy rotation version algorithm alg usage audience issuer scope
		enabled enable disabled required optional create mount volume template user username email role
		helper manager operator controller review request stdin regex pattern through checksum description title message`)
	// Before `secret` or `key`, these do the same: existingSecret, imagePullSecrets.
	referringWords = wordSet(`existing pull from public checksum`)
	// A name that starts with one of these may be that of a switch or an amount.
	settingWords = wordSet(`automount use enable disable allow skip max min num`)
	// A `secret` of these is the name of a Secret.
	secretKinds = wordSet(`tls ssl ca cert certificate external sealed inject`)
	// A `key` of these is a place in a map or a table.
	keyKinds = wordSet(`topology label annotation selector taint toleration tag map config configmap field data value
		sort partition primary foreign range hash row shard routing cache index group object lookup idempotency
		message name id path prefix query attribute property metric pub host kms node zone match merge`)
)

// longestName bounds the work on a run of letters that is no name at all.
const longestName = 320

// hintOf judges a name in snake, camel, kebab or dotted case by its last telling word.
func hintOf(name string) hint {
	name = name[max(0, len(name)-longestName):]
	// The domain of an annotation says nothing: external-secrets.io/managed.
	if domain, rest, found := strings.Cut(name, "/"); found && strings.Contains(domain, ".") {
		name = rest
	}
	words := wordsOf(name)
	if len(words) > 0 && settingWords()[words[0]] {
		return min(setting, hintOfWords(words))
	}
	return hintOfWords(words)
}

func hintOfWords(words []string) hint {
	for i, word := range slices.Backward(words) {
		before := words[:i]
		switch {
		case word == "id" && i > 0 && before[i-1] == "secret": // Vault's is a password, and AWS's a name
			return ambiguous
		case word == "header" && i > 0 && (before[i-1] == "auth" || before[i-1] == "authorization"):
			return login
		case describes(word):
			return ordinary
		case !isCredentialWord(word) && !ambiguousWords()[singular(word)]:
			continue
		case isReference(singular(word), before):
			return ordinary
		case singular(word) == "key":
			return hintOfKey(before)
		case isCredentialWord(word):
			return credential
		case i == len(words)-1 && (word == "auth" || word == "cookie"):
			return max(login, hintOfWords(before))
		}
		return max(ambiguous, hintOfWords(before))
	}
	return ordinary
}

func isReference(word string, before []string) bool {
	if len(before) == 0 || word != "secret" && word != "key" {
		return false
	}
	last := before[len(before)-1]
	return referringWords()[last] || slices.Contains(before, "existing") || word == "secret" && secretKinds()[last]
}

func hintOfKey(before []string) hint {
	// Its routing key is a token, unlike a message queue's.
	if strings.Contains(strings.Join(before, ""), "pagerduty") {
		return credential
	}
	if len(before) == 0 || keyKinds()[before[len(before)-1]] {
		return ambiguous
	}
	// passwordKey names an entry of a Secret.
	if last := before[len(before)-1]; last == "password" || last == "username" || last == "user" {
		return ambiguous
	}
	return credential
}

func isCredentialWord(word string) bool {
	endsIn := func(ending string) bool {
		return strings.HasSuffix(word, ending) || strings.HasSuffix(singular(word), ending)
	}
	return credentialWords()[word] || !lookalikes()[word] && slices.ContainsFunc(credentialEndings, endsIn)
}

func singular(word string) string { return strings.TrimSuffix(word, "s") }

// wordsOf splits at all but letters, and at the humps of jwtSecret and APIToken.
func wordsOf(name string) []string {
	var words []string
	start := 0
	for at := 0; at <= len(name); at++ {
		endsWord := at == len(name) || !isLetter(name[at])
		if at > start && (endsWord || isHump(name, at)) {
			words = append(words, strings.ToLower(name[start:at]))
			start = at
		}
		if endsWord {
			start = at + 1
		}
	}
	return words
}

func isHump(name string, at int) bool {
	return isUpper(name[at]) && (isLower(name[at-1]) || at+1 < len(name) && isLower(name[at+1]))
}

func lastWordOf(name string) string {
	words := wordsOf(name)
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

// isDescribing is true of a field that says something about a credential and does not hold it.
func isDescribing(name string) bool {
	return slices.ContainsFunc(wordsOf(name), func(word string) bool { return describes(word) || singular(word) == "key" })
}

func describes(word string) bool { return describingWords()[word] || describingWords()[singular(word)] }
