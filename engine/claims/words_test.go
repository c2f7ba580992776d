package claims

import "testing"

func TestRanks(t *testing.T) {
	expect(t, "How does revenue split across segments?", one(segments),
		"Wholesale is the {+largest} segment, and Online the {+smallest}.",
		"Retail is the {-largest} segment.",
		"Retail is the second {+largest}, and Online comes {+third}.",
		"Online is the second-{-largest} segment.",
		"Online ranks {-second}.",
		"The {-best} segment is Retail.",
		"{-Top} segment: Online",
		"Retail comes {-first} with revenue of $62K. At the {+bottom of the list} is Online.",
		"Wholesale leads, {-followed by} Online.",
		"Online has the {+fewest} orders, and Retail the {-most} orders.",
		"Wholesale and Retail are the {+largest} segments.",
		"The two {-largest} are Wholesale and Online.",
		"Retail is not the largest. It is one of the largest. It has the most loyal buyers.",
		"Online has the highest margin.", "Online leads the field in loyalty, with 12 orders.",
		"Retail is steady. It has the {-lowest} revenue.",
		"Wholesale has the {+highest} average order value, and Retail the {-lowest} average order value.",
	)
	expect(t, "", one(returns),
		"Online has the {+highest} return rate, while Wholesale has the {+most} returns.",
		"Wholesale has the {-highest} return rate.",
		"Retail has the {+fewest} returns.",
	)
	expect(t, "", one(quarters),
		"Revenue {+peaked} in Q2 2025.", "Revenue {-peaked} in Q4 2024.",
		"In 2024, revenue {+peaked} in Q4.", "Q2 was the {-strongest} quarter of 2024.",
		"The {+sharpest} drop came in Q4 2025.", "2025 was the {+best} year.",
	)
	expect(t, "", one(regions),
		"North is the {+strongest} region, but South {+led} in March.", "South {-led} in February.",
		"Sales in February are {-highest} for South.", "Sales in March are {-lowest} for South.",
		"North's {+best} month was February.", "South's {-best} month was January.",
	)
	expect(t, "", one(years),
		"Clothing grew {+fastest}.", "Bikes is the {+largest} category.", "Parts had the {-highest} revenue in 2025.",
	)
	expect(t, "", one(tickets), "Billing has the {+best} hours.", "Devices has the {-most} tickets.")
}

func TestDirections(t *testing.T) {
	expect(t, "How has revenue developed?", one(quarters),
		"Revenue {+rose} in Q2 2025 and {+fell} in Q3 2025.",
		"Revenue {-fell} in Q2 2025.",
		"Revenue peaked in Q2 2025 at $41.1K, and then {-rose} 39% to $25.2K in Q3.",
		"Revenue {-dropped} from $20,400 in Q1 2025 to $41,100 in Q2 2025.",
		"Revenue {-declined} between Q1 2024 and Q4 2024.",
		"Q3 2025 was {+up} 36% year over year, but {+down} 39% from Q2.",
		"Q3 2025 was {-down} 36% year over year.",
		"There was a {-decrease} of $20,700 in Q2 2025.",
		"Revenue {-grew} every quarter.",
		"Revenue could fall in Q2 2025. Costs fell in Q2 2025. Morale fell in Q2 2025. We should follow up.",
		"Revenue {+fell} after Q2 2025.",
	)
	expect(t, "", one(regions),
		"North {+fell} in March, while South {+rose}.", "South {-rose} in February.", "Overall, sales {+grew} every month.",
	)
	expect(t, "", one(years), "Parts {+declined}, and Bikes {+grew}.", "Parts {-grew} 7.4%.", "Clothing {-fell} in 2025.")
}

func TestComparisons(t *testing.T) {
	expect(t, "", one(segments),
		"Retail sells {+more than} Online.", "Online sells {-more than} Retail.",
		"Online has {+fewer} orders than Retail.", "Retail has {-higher} revenue than Wholesale.",
		"Retail {+trails} Wholesale, but is {+ahead of} Online.", "Online {-outsold} Retail.",
		"Retail made $24,843 {-more than} Wholesale.",
		"Wholesale leads, {+followed by} Retail and Online.",
		"Online has a higher margin than Retail. Online is more seasonal than Retail.",
	)
	expect(t, "", one(quarters), "Q3 2025 was {+lower} than Q2, but {+higher} than Q3 2024.", "2024 was {-stronger} than 2025.")
}

func TestDutchAndGerman(t *testing.T) {
	expect(t, "Hoe is de omzet verdeeld over de segmenten?", one(segments),
		"De totale omzet is {+€ 176.831,19}. Wholesale is het {+grootste} segment met {+€ 87.010,47} uit "+
			"{+27} orders ({+49,2%}), "+
			"{+gevolgd door} retail met {-€ 26.167,87} en online met {+€ 27.652,85}.",
		"Wholesale is het {-kleinste} segment.",
		"Online had {+twaalf} bestellingen en Retail {-drieëntwintig} bestellingen.",
		"Retail verkocht {+24,8 duizend euro} {+minder dan} Wholesale, en is goed voor ruim {+een derde} van de omzet.",
		"Online heeft {-meer} omzet dan Retail.",
	)
	expect(t, "Hoe ontwikkelde de omzet zich?", one(quarters),
		"In het derde kwartaal van 2025 {+daalde} de omzet met {+39%} naar {+€ 25.240}.",
		"De omzet {-daalde} van {+€ 20.400} in K1 2025 naar {+€ 41.100} in K2 2025.",
		"In het derde kwartaal van 2025 nam de omzet met {-29 procent} af.",
		"In het derde kwartaal van 2025 nam de omzet {-toe}.",
	)
	expect(t, "In welchem Quartal war der Umsatz am höchsten?", one(quarters),
		"Am {+höchsten} war der Umsatz im zweiten Quartal 2025 mit rund {+41,1 Tsd. €}. Im dritten "+
			"Quartal 2025 {+sank} er auf {+25.240 €}.",
		"Am {-höchsten} war der Umsatz im vierten Quartal 2024 mit rund {-41,1 Tsd. €}.",
		"Im 3. Quartal 2025 {-stieg} er auf {+25.240 €}.",
		"Im 2. Quartal 2025 {+stieg} der Umsatz gegenüber Q1 2025 um ca. {+101 %}.",
		"Der Gesamtumsatz lag 2024 bei {-97.401 Euro}.",
		"Gegenüber dem Vorjahr {+stieg} der Umsatz im 2. Quartal 2025 um {+80 %}.",
	)
	expect(t, "Wie verteilt sich der Umsatz?", one(segments),
		"Auf Wholesale entfallen {+49,2 %} des Umsatzes, auf Retail {-53,2 %}.",
		"Retail ist das {+zweitgrößte} Segment und liegt mit {+einundzwanzig} Bestellungen {+vor} Online.",
	)
}

func TestAnotherLanguageIsNeverContradicted(t *testing.T) {
	expect(t, "Comment se répartit le chiffre d'affaires ?", one(segments),
		"Le segment Wholesale arrive en tête avec {+87 010,47 €}, soit {?24,8} milliers de plus que "+
			"Retail, dont les ventes restent solides.",
		"El segmento Retail vendió {+62.167,87} euros, mientras que Online quedó {?34.000} por debajo según nuestros datos.",
	)
}

func TestWhoseFigureOrRankItIs(t *testing.T) {
	expect(t, "", one(segments),
		"Online is {+trailing} Retail at {+$27,653}.",
		"Online is {+trailing} Retail at {+$62,168}.",
		"Online is {+trailing} Retail at {-$41,000}.",
		"Retail is steady, while partners have the fewest orders.",
		"Retail made {+$62K}, while exports made {?$20K}.",
		"Der Umsatz von Retail ist {+62.168}.0 Euro.",
	)
	expect(t, "", one(quarters), "Q3 2025 saw a {+dip} to {+$25,240}, followed by a {+decrease} in Q4 2025 to {+$2,800}.")
	expect(t, "", one(source("", "segment|customers", "|41", "Club|71", "Fleet|145")),
		`Club lags behind, and "None" has the {+fewest} customers.`, "Unknown has {-14} customers.",
	)
}

func TestPlacesAfterTheFirst(t *testing.T) {
	four := source("", "team|bookings|cancelled", "Ash|165|26", "Birch|131|25", "Cedar|90|3", "Dune|40|4")
	expect(t, "", one(four),
		"Ash {+leads} on bookings, {+followed by} Birch {+and then} Cedar.",
		"Ash {+leads} on bookings, {+followed by} Birch {-and then} Dune.",
		"Ash {+leads} on bookings; Birch is {+second} and Dune {-third}.", "The {-runner-up} is Cedar.",
		"Birch {-tops the list} with 131 bookings.",
		"Bookings {-range from a low of} 90 for Cedar {+to a high of} 165 for Ash.",
	)
}
