package page_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// patience is long, as only a failing test waits it out and the machine may be busy.
const patience = 90 * time.Second

// chromium is the one browser that all tests share. It is nil if there is none.
var chromium context.Context

func TestMain(m *testing.M) {
	if program := os.Getenv("ASSAY_TEST_BROWSER"); program != "" {
		stop := startChromium(program)
		defer stop()
	}
	m.Run()
}

func startChromium(program string) (stop func()) {
	// chromedp turns Chromium's sandbox off only for root, who cannot have it.
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program),
		chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.WSURLReadTimeout(patience))
	allocator, stopProcess := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeFirstTab := chromedp.NewContext(allocator)
	must(0, chromedp.Do(ctx, chromedp.Navigate("about:blank")))
	chromium = ctx
	return func() {
		closeFirstTab()
		stopProcess()
	}
}

// tab is a window of Chromium, 1024 pixels wide, with cookies and storage of its own.
// A console error or a request to another origin fails its test.
type tab struct {
	t               *testing.T
	ctx             context.Context
	base, downloads string

	mu       sync.Mutex
	refusals []string // statuses that the test expects, which the browser logs as errors
}

func (s site) open(address string, refusals ...string) *tab {
	t := s.t
	t.Helper()
	if chromium == nil {
		t.Skip("no browser: make test sets one up, as ASSAY_TEST_BROWSER")
	}
	ctx, closeTab := chromedp.NewContext(chromium, chromedp.WithNewBrowserContext())
	b := &tab{t: t, ctx: ctx, base: s.base, downloads: t.TempDir(), refusals: refusals}
	var watching sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		watching.Wait()
	})
	b.watch(&watching)
	b.equip()
	b.do(chromedp.EmulateViewport(1024, 768), chromedp.Navigate(s.base+"/#"+address))
	return b
}

// watch reports console errors and requests to other origins until the tab closes.
func (b *tab) watch(watching *sync.WaitGroup) {
	messages := chromedp.Console(b.ctx)
	watching.Go(func() {
		for m, err := range messages {
			if err == nil && !b.expects(m) {
				b.t.Errorf("console: %s at %s", m, m.URL)
			}
		}
	})
	requests := chromedp.Events(b.ctx, network.RequestWillBeSent)
	watching.Go(func() {
		for event, err := range requests {
			if err == nil && !b.isOwn(event.Request.URL) {
				b.t.Errorf("a request to %s", event.Request.URL)
			}
		}
	})
}

func (b *tab) isOwn(address string) bool {
	// A data: address is Chromium's own icon in a date field.
	return strings.HasPrefix(strings.TrimPrefix(address, "blob:"), b.base+"/") || strings.HasPrefix(address, "data:")
}

// equip gives the tab downloads, the clipboard and the helpers of find.js.
func (b *tab) equip() {
	profile := chromedp.FromContext(b.ctx).BrowserContextID
	must(chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		BrowserContextID: profile, Behavior: "allow", DownloadPath: b.downloads,
	}))
	for _, permission := range []string{"clipboard-read", "clipboard-write"} {
		must(chromedp.CallBrowser(b.ctx, browser.SetPermission, browser.SetPermissionParams{
			BrowserContextID: profile, Permission: &browser.PermissionDescriptor{Name: permission}, Setting: "granted",
		}))
	}
	// Otherwise a window that another test opens would take the focus.
	must(chromedp.Call(b.ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}))
	helpers := page.AddScriptToEvaluateOnNewDocumentParams{Source: string(must(os.ReadFile("testdata/find.js")))}
	must(chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, helpers))
}

func (b *tab) expects(m chromedp.ConsoleMessage) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	refused := slices.ContainsFunc(b.refusals, func(status string) bool { return strings.Contains(m.Text, status) })
	return m.Type == "debug" || m.Source == "network" && refused
}

func (b *tab) expect(refusal string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.refusals = append(b.refusals, refusal)
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// until waits for a script to give something, which it returns. Each %s takes an argument as JSON.
func until[T any](b *tab, script string, args ...any) T {
	b.t.Helper()
	for i, arg := range args {
		args[i] = must(json.Marshal(arg))
	}
	script = fmt.Sprintf(script, args...)
	evaluate := chromedp.Evaluate[[]T]("(async () => [await ("+script+")].filter(Boolean))()", chromedp.EvalAwaitPromise)
	for end := time.Now().Add(patience); ; time.Sleep(25 * time.Millisecond) {
		found, err := chromedp.Run(b.ctx, evaluate)
		if len(found) > 0 {
			return found[0]
		}
		if time.Now().After(end) {
			b.shoot("failed-" + b.t.Name())
			text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("location.hash + '\\n' + document.body.innerText"))
			b.t.Fatalf("never: %s (%v) on the page %.3000s", script, err, text)
		}
	}
}

func (b *tab) holds(script string, args ...any) {
	b.t.Helper()
	until[any](b, script, args...)
}

func (b *tab) visit(address string) {
	b.t.Helper()
	b.holds("location.hash = %s", address)
}

func (b *tab) sees(texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		b.holds("document.body.innerText.replace(/\\s+/g, ' ').includes(%s)", text)
	}
}

func (b *tab) lacks(text string) {
	b.t.Helper()
	b.holds("!document.querySelector('.loading') && !document.body.innerText.includes(%s)", text)
}

// click presses the mouse on the last control with those words, once it has stopped moving and nothing covers it.
func (b *tab) click(labels ...string) {
	b.t.Helper()
	for _, label := range labels {
		at := until[[]float64](b, "placeToClick(%s)", label)
		b.do(chromedp.MouseClickXY(at[0], at[1]))
	}
}

// submit sends the open dialog's form, and waits until it has closed.
func (b *tab) submit(label string) {
	b.t.Helper()
	b.click(label)
	b.holds("!document.querySelector('dialog')")
}

func (b *tab) fill(label, text string) {
	b.t.Helper()
	b.holds("(field => (field?.focus(), field?.select(), !!field))(find('input, textarea', %s))", label)
	must(chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text}))
}

func (b *tab) choose(label, value string) {
	b.t.Helper()
	b.holds(`(field => field && (field.value = %s) === field.value && field.dispatchEvent(new Event('input')))
		(find('select', %s))`, value, label)
}

func (b *tab) press(keys string, options ...chromedp.KeyOption) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys, options...))
}

// drop drags a new file onto the drop zone.
func (b *tab) drop(name, content string) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), name)
	must(0, os.WriteFile(path, []byte(content), 0o600))
	at := until[[]float64](b, "middleOf(find('.drop', 'Drop'))")
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
		event := input.DispatchDragEventParams{Type: step, X: at[0], Y: at[1], Data: data}
		must(chromedp.Call(b.ctx, input.DispatchDragEvent, event))
	}
}

func (b *tab) download(label, name string) string {
	b.t.Helper()
	b.click(label)
	path := filepath.Join(b.downloads, name)
	for end := time.Now().Add(patience); time.Now().Before(end); time.Sleep(25 * time.Millisecond) {
		if content, _ := os.ReadFile(path); len(content) > 0 {
			must(0, os.Remove(path))
			return string(content)
		}
	}
	b.t.Fatalf("%s was not downloaded", name)
	return ""
}

// fillToken waits for the frame in which the field takes the focus itself: Chromium complains if a script is first.
func (b *tab) fillToken(token string) {
	b.t.Helper()
	b.holds("find('input', 'Token') && new Promise(requestAnimationFrame)")
	b.fill("Token", token)
}

func (b *tab) logIn(token string) {
	b.t.Helper()
	b.fillToken(token)
	b.press("\r")
	b.sees("Log out")
}

// audit checks the view with axe-core. The themes differ only in colour, so the dark one gets only the rules about that.
func (b *tab) audit(name string) {
	b.t.Helper()
	b.holds("document.querySelector('h1') && !document.querySelector('.loading')")
	b.holds("[...document.querySelectorAll('canvas')].every((chart) => chart.style.width)")
	if !must(chromedp.Run(b.ctx, chromedp.Evaluate[bool]("'axe' in window"))) {
		axe := string(must(os.ReadFile("node_modules/axe-core/axe.min.js")))
		must(chromedp.Run(b.ctx, chromedp.Evaluate[int](axe+";1")))
	}
	for _, theme := range []string{"dark", "light"} {
		scheme := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}
		must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: scheme}))
		for _, fault := range until[[]string](b, "faults({ onlyColours: %s })", theme == "dark") {
			b.t.Errorf("%s, %s: %s", name, theme, fault)
		}
		b.shoot(name + "-" + theme)
	}
}

func (b *tab) shoot(name string) {
	if folder := os.Getenv("ASSAY_SCREENSHOTS"); folder != "" {
		picture := must(chromedp.Run(b.ctx, chromedp.FullScreenshot(100)))
		must(0, os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o600))
	}
}
