package jmespath

import (
	"fmt"
	"net/netip"
	"net/url"
	"strings"

	"whymatch/engine/internal/base/show"
	"whymatch/engine/report"
)

// isExternalURL answers for an address and for localhost. Kyverno asks DNS about any other name.
func isExternalURL(c call) (any, error) {
	parsed, err := url.Parse(c.text(0))
	if err != nil {
		return nil, c.unreadable(err, "a URL")
	}
	host := parsed.Hostname()
	if address, err := netip.ParseAddr(host); err == nil {
		address = address.Unmap()
		return !address.IsLoopback() && !address.IsPrivate(), nil
	}
	switch {
	case strings.EqualFold(host, "localhost"):
		return false, nil
	case !isDomainName(host):
		return nil, fmt.Errorf("finds no host to look up in %s", show.Quote(c.text(0)))
	}
	return nil, Errorf(Outside, "`is_external_url` looks up %s in the cluster's DNS", report.Code(host))
}

// isDomainName reports whether Go's resolver would send a query for the name.
func isDomainName(name string) bool {
	name = strings.ToLower(strings.TrimSuffix(name, "."))
	for label := range strings.SplitSeq(name, ".") {
		if label == "" || len(label) > 63 || strings.Trim(label, "-") != label ||
			strings.Trim(label, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
			return false
		}
	}
	return len(name) <= 253 && strings.Trim(name, "0123456789.") != "" && !strings.HasSuffix(name, ".onion")
}
