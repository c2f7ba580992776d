package page_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"
)

// slowly returns the site behind a proxy that holds back each request whose "METHOD /path" starts
// with a text, until release is called. arrived is closed once the first is being held.
func (s site) slowly(held string) (slow site, arrived <-chan struct{}, release func()) {
	came, gate := make(chan struct{}), make(chan struct{})
	noteArrival := sync.OnceFunc(func() { close(came) })
	proxy := httputil.NewSingleHostReverseProxy(must(url.Parse(s.base)))
	proxy.Transport = s.http.Transport
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.Method+" "+strings.TrimPrefix(r.URL.RequestURI(), "/api/v1"), held) {
			noteArrival()
			select {
			case <-gate:
			case <-s.t.Context().Done():
			}
		}
		proxy.ServeHTTP(w, r)
	}))
	s.t.Cleanup(server.Close)
	slow = s
	slow.base = server.URL
	return slow, came, sync.OnceFunc(func() { close(gate) })
}

func TestWhatIsTypedDuringASlowSaveStays(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	slow, saving, release := s.slowly("PUT /agents/cafe")
	b := slow.open("/agents/cafe/context")
	b.click("Add instruction")
	b.press("A cup")
	b.click("Save to the sandbox")
	<-saving
	b.fill("Instruction 1", "A cup is a unit.")
	b.fill("Description", "Typed meanwhile")
	release()
	b.sees("The sandbox is at version 2", "You have edits that are not saved")
	b.click("Save to the sandbox")
	b.sees("The sandbox is at version 3")
	s.has("/agents/cafe", `"description":"Typed meanwhile","catalog":"local","instructions":["A cup is a unit."]`)
}

func TestTheNextQuestionOutlastsASlowAsk(t *testing.T) {
	t.Parallel()
	slow, asking, release := newCafe(t).slowly("POST /agents/cafe/conversations")
	b := slow.open("/agents/cafe/chat")
	b.fill("Your question", "How many cups in all?")
	b.press("\r")
	<-asking
	b.press("And per day?")
	release()
	b.holds("find('textarea', 'Follow up')?.value === 'And per day?'")
}

func TestAFilterKeepsEveryKeyOnASlowServer(t *testing.T) {
	t.Parallel()
	slow, _, release := newCafe(t).slowly("GET /agents/cafe/messages")
	b := slow.open("/agents/cafe/monitor")
	b.sees("All days and times here are in UTC")
	// Each key comes just as the address has taken the one before, while the view is drawn again.
	b.holds(`(async (field) => {
		for (const key of 'analyst') {
			field.value += key;
			field.dispatchEvent(new Event('input'));
			await new Promise((resolve) => {
				addEventListener('hashchange', resolve, { once: true });
				setTimeout(resolve, 5000); // a key that is lost changes no address
			});
			await new Promise(requestAnimationFrame);
		}
		return true;
	})(find('input', 'User'))`)
	b.holds("(find('input', 'From').focus(), true)")
	b.press("0101")
	for _, key := range []struct{ digit, year string }{{"2", "0002"}, {"0", "0020"}, {"2", "0202"}, {"6", "2026"}} {
		b.press(key.digit)
		b.holds("location.hash.includes(%s)", "from="+key.year+"-01-01")
	}
	release()
	b.holds("find('input', 'User').value === 'analyst' && find('input', 'From').value === '2026-01-01'")
	b.click("Clear the filters")
	b.holds("find('input', 'User').value === '' && find('input', 'From').value === ''")
}
