package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/irlayout/irlayout/internal/workspace"
)

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

func request(id int, method, params string) string {
	return frame(fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`, id, method, params))
}

func notification(method, params string) string {
	return frame(fmt.Sprintf(`{"jsonrpc":"2.0","method":%q,"params":%s}`, method, params))
}

var (
	initialize = request(0, "initialize", "{}")
	shutdown   = request(9, "shutdown", "null")
	exit       = notification("exit", "null")
	didOpen    = notification("textDocument/didOpen", `{"textDocument":{"uri":"untitled:a","version":1,"text":""}}`)
)

const somewhere = `{"textDocument":{"uri":"untitled:a"},"position":{"line":0,"character":0}}`

// replay has all of input waiting when the server starts. It sums up each message that the server sends:
// a result as its id, an error as id:code, and anything else as the last word of its method, with any version.
func replay(t *testing.T, input ...string) (sent string, orderly bool) {
	t.Helper()
	var out bytes.Buffer
	s := newServer(&out, workspace.Settings{}, "test")
	s.in.fill(strings.NewReader(strings.Join(input, "")), nil)
	s.run()
	var summary []string
	for reader := bufio.NewReader(&out); ; {
		var m struct {
			ID, Result json.RawMessage
			Method     string
			Params     struct{ Version json.Number }
			Error      *jsonrpc2.Error
		}
		switch err := (jsonrpc2.VSCodeObjectCodec{}).ReadObject(reader, &m); {
		case errors.Is(err, io.EOF):
			return strings.Join(summary, " "), s.phase == shutDown
		case err != nil || (m.Method == "" && (m.Result == nil) == (m.Error == nil)):
			t.Fatalf("the server sent %+v: %v", m, err)
		case m.Error != nil:
			summary = append(summary, fmt.Sprintf("%s:%d", m.ID, m.Error.Code))
		default:
			summary = append(summary, string(m.ID)+m.Method[strings.LastIndex(m.Method, "/")+1:]+m.Params.Version.String())
		}
	}
}

func TestLifecycle(t *testing.T) {
	hover := request(1, "textDocument/hover", somewhere)
	for name, c := range map[string]struct {
		input   []string
		sent    string
		orderly bool
	}{
		"in order":         {[]string{initialize, shutdown, exit, hover}, "0 9", true},
		"no shutdown":      {[]string{initialize, exit, shutdown}, "0", false},
		"only exit":        {[]string{exit}, "", false},
		"input ends":       {[]string{initialize}, "0", false},
		"input cut short":  {[]string{initialize, "Content-Length: 2000000000\r\n\r\n{"}, "0", false},
		"no exit":          {[]string{initialize, shutdown}, "0 9", true},
		"too early":        {[]string{hover, didOpen, shutdown, initialize, hover}, "1:-32002 9:-32002 0 1", false},
		"initialize twice": {[]string{initialize, initialize}, "0 0:-32600", false},
		"too late":         {[]string{initialize, shutdown, didOpen, hover, shutdown}, "0 9 1:-32600 9:-32600", true},
	} {
		sent, orderly := replay(t, c.input...)
		equal(t, name, sent, c.sent)
		equal(t, name+": orderly", orderly, c.orderly)
	}
}

func TestBadMessagesDoNoHarm(t *testing.T) {
	for input, want := range map[string]string{
		frame(`{"jsonrpc":`):               "null:-32700 ",
		frame(`{} trailing`):               "null:-32700 ",
		frame(strings.Repeat("[", 100000)): "null:-32700 ",
		frame(``):                          "null:-32700 ",
		"Content-Length: many\r\n\r\n{}":   "null:-32700 ",
		"Content-Length: -2\r\n\r\n{}":     "null:-32700 ",
		"Content-Type: none\r\n\r\n{}":     "null:-32700 ",
		"Content-Length: 2\r\n\r\n{\"a\"}": "null:-32700 ",
		"\r\n\r\nnoise\n":                  "",
		frame(`[]`):                        "null:-32600 ",
		frame(`null`):                      "null:-32600 ",
		frame(`{"id":1,"method":7}`):       "1:-32600 ",
		frame(`{"id":77,"result":null}`):   "",
		frame(`{"id":"x","method":"a/b"}`): `"x":-32601 `,
		request(-1, "$/unknown", "[1]"):    "-1:-32601 ",
		notification("unknown", "3"):       "",

		"content-type: x\ncontent-length:21\n\n" + `{"id":1,"method":"a"}`:                        "1:-32601 ",
		request(1, "textDocument/hover", `{"position":"here"}`):                                   "1:-32602 ",
		request(1, "textDocument/hover", `{"position":{"line":1e99}}`):                            "1:-32602 ",
		request(1, "textDocument/hover", `null`):                                                  "1:-32602 ",
		notification("textDocument/didOpen", `{"textDocument":5}`):                                "logMessage ",
		notification("textDocument/didOpen", `null`):                                              "",
		notification("textDocument/didChange", somewhere):                                         "",
		notification("textDocument/didClose", somewhere):                                          "",
		notification("textDocument/didOpen", `{"textDocument":{"uri":"file:///.irlayout.toml"}}`): "",
	} {
		sent, _ := replay(t, initialize, input, shutdown)
		equal(t, input[:min(len(input), 120)], sent, "0 "+want+"9")
	}
}

func TestABurstOfEditsIsCheckedOnce(t *testing.T) {
	input := []string{initialize, didOpen}
	for version := 2; version <= 50; version++ {
		input = append(input, notification("textDocument/didChange",
			fmt.Sprintf(`{"textDocument":{"uri":"untitled:a","version":%d},"contentChanges":[{"text":";"}]}`, version)))
	}
	sent, _ := replay(t, input...)
	equal(t, "edits alone", sent, "0 publishDiagnostics50")

	hover := request(1, "textDocument/hover", somewhere)
	sent, _ = replay(t, initialize, didOpen, hover, input[2], notification(methodCancel, `{"id":1}`), hover)
	equal(t, "with a request withdrawn", sent, "0 1:-32800 publishDiagnostics2 1")
}

func TestAFailedWriteEndsTheServer(t *testing.T) {
	input, client := io.Pipe()
	gone, output := io.Pipe()
	_ = gone.Close()
	defer func() { _ = client.Close() }()
	go fmt.Fprint(client, initialize)
	if orderly, err := Serve(input, output, workspace.Settings{}, "test"); orderly || !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v, %v", orderly, err)
	}
}

func TestAPanicBecomesAnError(t *testing.T) {
	equal(t, "fault", contain(func() { panic("bug") }), failure(jsonrpc2.CodeInternalError, "internal error: bug"))
}
