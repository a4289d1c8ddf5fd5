package input

import (
	"slices"
	"strings"

	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/files"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
	"whymatch/engine/sorting"
)

// slowToSort is about as many bytes as are sorted in a second.
const slowToSort = 8 << 20

// Gather makes one scenario of paths: each in its place as policy, request and cluster if they fit
// there, and otherwise all their documents sorted by kind.
func Gather(paths []string) (Input, error) {
	var groups [][]files.File
	var hidden []string
	for _, path := range paths {
		group, found, err := files.ReadYAML(path)
		if err != nil {
			return Input{}, err
		}
		groups = append(groups, group)
		hidden = append(hidden, found.DescribeHidden()...)
	}
	announce(slices.Concat(groups...))
	in, err := arrange(groups)
	in.LeftOut = append(in.LeftOut, hidden...)
	return in, err
}

func announce(all []files.File) {
	size := 0
	for _, file := range all {
		size += len(file.Text)
	}
	if size > slowToSort {
		term.Status("reading " + term.Number(size>>20) + " MiB")
	}
}

func arrange(groups [][]files.File) (Input, error) {
	all := slices.Concat(groups...)
	if len(all) == 1 {
		if in, isDownloaded, err := asDownloaded(all[0]); isDownloaded {
			return in, err
		}
	}
	if len(groups) == 1 || len(groups) > len(report.Sources) {
		return SortByKind(all...), nil
	}
	if SortByKind(groups[0]...).Scenario.Policy == "" {
		if sorted := SortByKind(all...); sorted.Scenario.Policy != "" {
			return sorted, nil
		}
	}
	var placed []files.File
	for i, group := range groups {
		placed = append(placed, PlacedAs(report.Sources[i], group)...)
	}
	in := SortByKind(placed...)
	if len(groups) == len(report.Sources) {
		in.LeftOut = append(in.LeftOut, unjudgedIn(groups[len(groups)-1], all)...)
	}
	return in, nil
}

// unjudgedIn names the cluster's files that would be requests beside more paths, as when `dumps/*.yaml` finds just two.
func unjudgedIn(cluster, all []files.File) (sentences []string) {
	requests := SortByKind(all...).piecesOf(report.SourceRequest)
	for _, file := range cluster {
		if slices.ContainsFunc(requests, func(p sorting.Piece) bool { return p.File == file.Name }) {
			sentences = append(sentences, "The objects in "+report.Code(file.Name)+" are not judged: a third path says what the cluster holds. To judge them, give all requests as one folder.")
		}
	}
	return sentences
}

// Cluster reads the paths of --cluster. It fails if a part that was meant to count is left out.
func Cluster(paths []string) (Input, error) {
	all, found, err := files.ReadYAML(paths...)
	if err != nil {
		return Input{}, err
	}
	in := SortByKind(PlacedAs(report.SourceCluster, all)...)
	in.LeftOut = append(in.LeftOut, found.DescribeHidden()...)
	if len(in.Missed) > 0 {
		return in, cli.Fail("A part of --cluster was left out. %s", strings.Join(in.Missed, " "))
	}
	return in, nil
}
