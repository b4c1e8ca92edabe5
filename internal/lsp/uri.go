package lsp

import (
	"net/url"
	"runtime"
	"strings"
)

// localPath returns the path of the file that uri names, or "" if it names none, as with an untitled buffer.
func localPath(uri string) string { return pathOn(runtime.GOOS == "windows", uri) }

func pathOn(windows bool, uri string) string {
	scheme, path, _ := strings.Cut(uri, ":")
	if !strings.EqualFold(scheme, "file") {
		return ""
	}
	// Clients differ in what they escape, so that url.Parse would refuse some paths and cut others at a '#'.
	if unescaped, err := url.PathUnescape(path); err == nil {
		path = unescaped
	}
	if rest, ok := strings.CutPrefix(path, "//"); ok {
		switch host, below, _ := strings.Cut(rest, "/"); {
		case below == "":
			return ""
		case host == "" || host == "localhost":
			path = "/" + below
		case !windows:
			return ""
		case hasDrive(host):
			path = rest
		}
	}
	if !windows {
		return path
	}
	if rest := strings.TrimPrefix(path, "/"); hasDrive(rest) {
		path = rest
	}
	return strings.ReplaceAll(path, "/", `\`)
}

func hasDrive(path string) bool { return len(path) >= 2 && path[1] == ':' }
