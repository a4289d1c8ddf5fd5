// Command build writes the site and the npm package's command to dist/. build.sh runs it in the repository's root.
package main

import (
	"flag"
	"log"
	"os"
)

var (
	noSizes   = flag.Bool("no-sizes", false, "do not measure compressed sizes")
	quick     = flag.Bool("quick", false, "as -no-sizes and -site-only, and leave the larger module out")
	siteOnly  = flag.Bool("site-only", false, "leave the command out, as a host needs none")
	serving   = flag.Bool("serve", false, "serve the site on loopback and rebuild it on change")
	port      = flag.Int("port", 8080, "the port to serve on; 0 takes a free one")
	typesOnly = flag.Bool("types", false, "only write "+generatedDir)
	testsDir  = flag.String("bundle-tests", "", "only bundle the test files that follow, into this `folder`")
	nativeDir = flag.String("native", "", "only pack the native command into this `folder`, for each OS/ARCH that follows, or for all")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	switch {
	case *typesOnly:
		return generateSources()
	case *testsDir != "":
		return bundleTests(*testsDir, flag.Args())
	case *nativeDir != "":
		return packNative(*nativeDir, flag.Args())
	}
	built, err := buildSite()
	switch {
	case err != nil:
		return err
	case *serving:
		return serve(*port)
	case !*noSizes && !*quick:
		built.printSizes(os.Stdout)
	}
	return nil
}
