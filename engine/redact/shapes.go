package redact

import (
	"regexp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/lazy"
)

// shape is a kind of credential that is known by its looks. The pattern's group is the secret part.
type shape struct {
	// A text without one of these is not searched, because regular expressions are slow.
	signs   []string
	pattern func() *regexp.Regexp
}

func newShape(signs, expression string) shape {
	return shape{signs: strings.Fields(signs), pattern: lazy.Regexp(expression)}
}

const (
	// argument is a word of a shell, inside its quotes if it has any.
	argument = `(?:"([^"\n]+)"|'([^'\n]+)'|([^\s"'-][^\s"']*))`
	// sameCommand skips other arguments, also over a continued line.
	sameCommand = `\b(?:[^\n|;&]|\\\n)*?\s`
)

var shapes = []shape{
	// A key whose end was cut off is a key still.
	newShape("PRIVATE", `-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:\s|\\[nr])*(?:((?s:.+?))(?:\s|\\[nr])*-----END|([\w+/=-]{10,}[\w+/=\s]*))`),
	newShape("LS0tLS1CRUdJTiB", `(LS0tLS1CRUdJTiB(?:QUklWQVRF|SU0EgUFJJVkFU|FQyBQUklWQVRF|PUEVOU1NI|FTkNSWVBURUQg)[\w+/=]+)`),
	newShape("eyJ", `(eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*)`),
	newShape("earer", `[Bb]earer +([\w.~+/=-]*[\d_][\w.~+/=-]{6,}|[\w.~+/=-]{16,})`),
	newShape("uthorization", `[Aa]uthorization["']?[: ]+["']?(?:Basic|Bearer|[Tt]oken|ApiKey) +([\w.~+/=-]+)`),
	newShape("ghp_ gho_ ghs_ ghu_ ghr_ _pat_ glpat- glrt- xox hvs. npm_ pypi- hf_ glsa_ dop_v1_",
		`\b((?:gh[opsur]_|github_pat_|dckr_pat_|gl(?:pat|rt)-|xox[abprs]-|hvs\.|pypi-Ag|glsa_|dop_v1_)[\w-]{16,}|(?:npm|hf)_[A-Za-z0-9]{30,})`),
	newShape("AKIA ASIA AIza", `\b(A[KS]IA[0-9A-Z]{16}|AIza[\w-]{35})`),
	newShape("k_live_ k_test_ whsec_ sk-", `\b((?:[sr]k_(?:live|test)_|whsec_|sk-(?:ant|proj)-)[\w-]{16,}|sk-[A-Za-z0-9]{32,})`),
	newShape("SG. AGE-SECRET", `\b(SG\.[\w-]{16,}\.[\w-]{16,}|AGE-SECRET-KEY-\w+)`),
	newShape("$2 $apr1$ $6$ $argon2", `(\$(?:2[aby]|apr1|6|argon2id?)\$[\w./$=,+]{20,})`),
	newShape("hooks.slack.com /api/webhooks/", `(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/([\w/-]{16,})`),
	newShape("@", `://[^\s/:@"']*:([^\s/"']+)@|://(\w{20,})@|\w:([^\s:"']+)@(?:tcp|unix)\(`),
	newShape("@", `://[^\s/:@"']*:(\d*[^\d\s"'/][^\s"'/@]*/[^\s"'@]*)@`),
	newShape("jdbc:oracle", `jdbc:oracle:\w+:[^\s/@]+/"?([^\s"]+)"?@`),
	newShape("IDENTIFIED PASSWORD", `(?:IDENTIFIED (?:WITH \w+ )?BY|\bPASSWORD) +'([^'\n]+)'`),

	newShape("machine", `\blogin\s+\S+\s+password\s+(\S+)`), // .netrc

	// Flags that are too short to say what they take.
	newShape("curl", `\bcurl`+sameCommand+`(?:-u|--user)[ =]*["']?[^\s:"']+:([^\s"']+)`),
	// Neither a user of Kubernetes nor the number of a group is a password.
	newShape("-u", `(?:^|\s)(?:-u|--user)[ =]+["']?(?:system:|[\w.@-]+:(\d*[^\s\d"'/][^\s"']*))`),
	newShape("-stdin", `\b(?:echo|printf) +(?:-n +|["']?%s["']? +)?`+argument+`[\s\\]*\|\s*\w+`+sameCommand+`--[\w-]+-stdin`),
	newShape("<<<", `-stdin\b[^\n|;&<]*<<< *`+argument),
	newShape("mysql mariadb", `\b(?:mysql|mariadb)\w*`+sameCommand+`-p`+argument),
	newShape("redis-cli", `\bredis-cli`+sameCommand+`-a +`+argument),
	newShape("login sshpass mongo", `\b(?:login|sshpass|mongo(?:sh|dump|restore)?)`+sameCommand+`-p +`+argument),
}

func byShape(text string) []secret {
	var found []secret
	for _, kind := range shapes {
		if !slices.ContainsFunc(kind.signs, func(sign string) bool { return strings.Contains(text, sign) }) {
			continue
		}
		for _, match := range kind.pattern().FindAllStringSubmatchIndex(text, -1) {
			if at := firstGroup(match).trimmed(text); holdsValue(at.of(text)) {
				found = append(found, secretAt(text, at))
			}
		}
	}
	return found
}

// firstGroup is the first group of a match that took part in it.
func firstGroup(match []int) span {
	for group := range slices.Chunk(match[2:], 2) {
		if group[0] >= 0 {
			return span{group[0], group[1]}
		}
	}
	return span{}
}
