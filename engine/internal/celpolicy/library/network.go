package library

import (
	"fmt"
	"net/netip"
	"net/url"

	"github.com/google/cel-go/cel"
)

var (
	link    = opaqueSort(cel.ObjectType("kubernetes.URL"), func(a, b *url.URL) bool { return a.String() == b.String() })
	address = opaqueSort(cel.OpaqueType("net.IP"), same[netip.Addr])
	network = opaqueSort(cel.OpaqueType("net.CIDR"), same[netip.Prefix])
)

func urls() Library {
	query := sort[any]{cel.MapType(cel.StringType, texts), anything.wrap}
	return Library{
		function("url", text, link, parseURL),
		function("isURL", text, truth, func(written string) (bool, error) { return isURL(written), nil }),
		method("getScheme", link, text, func(u *url.URL) string { return u.Scheme }),
		method("getHost", link, text, func(u *url.URL) string { return u.Host }),
		method("getHostname", link, text, (*url.URL).Hostname),
		method("getPort", link, text, (*url.URL).Port),
		method("getEscapedPath", link, text, (*url.URL).EscapedPath),
		method("getQuery", link, query, func(u *url.URL) any { return map[string][]string(u.Query()) }),
	}
}

func isURL(written string) bool {
	_, err := url.ParseRequestURI(written)
	return err == nil
}

func parseURL(written string) (*url.URL, error) {
	if !isURL(written) {
		return nil, fmt.Errorf("%q is neither an absolute URL nor an absolute path", written)
	}
	return url.Parse(written) // unlike the test above, it keeps a fragment out of the path and the query
}

func addresses() Library {
	return append(parser("ip", "isIP", address, parseAddress),
		cel.Types(address.Type),
		function("string", address, text, func(a netip.Addr) (string, error) { return a.String(), nil }),
		function("ip.isCanonical", text, truth, func(written string) (bool, error) {
			a, err := parseAddress(written)
			return a.String() == written, err
		}),
		method("family", address, integer, func(a netip.Addr) int64 {
			if a.Is4() {
				return 4
			}
			return 6
		}),
		method("isUnspecified", address, truth, netip.Addr.IsUnspecified),
		method("isLoopback", address, truth, netip.Addr.IsLoopback),
		method("isLinkLocalMulticast", address, truth, netip.Addr.IsLinkLocalMulticast),
		method("isLinkLocalUnicast", address, truth, netip.Addr.IsLinkLocalUnicast),
		method("isGlobalUnicast", address, truth, netip.Addr.IsGlobalUnicast),
	)
}

func parseAddress(written string) (netip.Addr, error) {
	a, err := netip.ParseAddr(written)
	if err != nil || a.Zone() != "" || a.Is4In6() {
		return a, fmt.Errorf("%q is not a plain IPv4 or IPv6 address", written)
	}
	return a, nil
}

func networks() Library {
	covers := func(outer, inner netip.Prefix) bool {
		return outer.Bits() <= inner.Bits() && outer.Contains(inner.Addr())
	}
	return append(parser("cidr", "isCIDR", network, parseNetwork),
		cel.Types(network.Type),
		function("string", network, text, func(n netip.Prefix) (string, error) { return n.String(), nil }),
		method("ip", network, address, netip.Prefix.Addr),
		method("masked", network, network, netip.Prefix.Masked),
		method("prefixLength", network, integer, func(n netip.Prefix) int64 { return int64(n.Bits()) }),
		method2("containsIP", network, address, truth, func(n netip.Prefix, a netip.Addr) (bool, error) { return n.Contains(a), nil }),
		method2("containsIP", network, text, truth, func(n netip.Prefix, written string) (bool, error) {
			a, err := parseAddress(written)
			return n.Contains(a), err
		}),
		method2("containsCIDR", network, network, truth, func(n, inner netip.Prefix) (bool, error) { return covers(n, inner), nil }),
		method2("containsCIDR", network, text, truth, func(n netip.Prefix, written string) (bool, error) {
			inner, err := parseNetwork(written)
			return covers(n, inner), err
		}),
	)
}

func parseNetwork(written string) (netip.Prefix, error) {
	n, err := netip.ParsePrefix(written)
	if err != nil || n.Addr().Is4In6() {
		return n, fmt.Errorf("%q is not a plain IPv4 or IPv6 address with a prefix length", written)
	}
	return n, nil
}
