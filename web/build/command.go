package main

const commandPackage = "./cmd/whymatch"

func withCommand() bool { return !*siteOnly && !*quick && !*serving }

// addCommand adds the npm package's command. It comes after the service worker, since it is no part of the site.
func (s *site) addCommand() (err error) {
	if !withCommand() {
		return nil
	}
	if s.files["cli.js"], err = s.whole("cli.js", "web/src/cli/main.ts"); err != nil {
		return err
	}
	s.files["cli.wasm"], err = readModule(commandPackage)
	return err
}
