// Command record starts a real API server and Kyverno on loopback, sends them scenarios, and keeps
// what they answer. Run it with `./build.sh record`.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"whymatch/engine/verify/agreement"
)

const (
	home          = "engine/verify/record/"
	recordingPath = "testdata/recorded.jsonl.gz"
)

type options struct {
	setup
	out   string
	serve bool
	files []string
}

func main() {
	var o options
	flag.StringVar(&o.programs, "programs", "", "the `folder` with etcd, kube-apiserver and kubectl (default: look in PATH)")
	flag.StringVar(&o.kyverno, "kyverno", "", "the `program` of Kyverno's admission controller")
	flag.StringVar(&o.manifest, "manifest", "", "the `file` that installs Kyverno")
	flag.StringVar(&o.folder, "folder", "", "the `folder` for the cluster's data, its logs and a kubeconfig")
	flag.IntVar(&o.port, "port", 16443, "the first of five `ports`")
	flag.Func("flags", "more `flags` for Kyverno, which the Helm values in a scenario are then taken to describe", func(text string) error {
		o.kyvernoFlags = strings.Fields(text)
		return nil
	})
	flag.StringVar(&o.out, "out", "", "the `file` for the answers to CASES.jsonl")
	flag.BoolVar(&o.serve, "serve", false, "only run the cluster, until interrupted")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: ./build.sh record [OPTION...] [-out FILE CASES.jsonl...]")
		flag.PrintDefaults()
	}
	flag.Parse()
	o.files = flag.Args()
	if (o.out == "") != (len(o.files) == 0) {
		flag.Usage()
		os.Exit(2)
	}
	log.SetFlags(0)
	if err := run(o); err != nil {
		log.Fatal(err)
	}
}

func run(o options) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	cases, err := readCases(o.files)
	if err != nil {
		return err
	}
	running := &servers{setup: o.setup}
	defer running.stop()
	api, err := running.start(ctx)
	if err != nil {
		return fmt.Errorf("%w; the logs are in %s", err, o.folder)
	}
	if o.serve {
		log.Printf("The cluster is ready: export KUBECONFIG=%s", running.path(adminConfig))
		<-ctx.Done()
		return nil
	}
	recorded, err := recordAll(ctx, api, cases, len(o.kyvernoFlags) > 0)
	if err != nil {
		return err
	}
	if o.out == "" {
		o.out = home + recordingPath
	}
	log.Printf("%s: %d of %d scenarios", o.out, len(recorded), len(cases))
	return agreement.WriteCases(o.out, recorded)
}
