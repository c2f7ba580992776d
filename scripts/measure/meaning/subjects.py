"""What can be asked about each catalog, and in which words."""

from .query import Field, Filter, Subject

ACCOUNT = Field("accounts.name", "account", "account|klant|Kunde", "entity", twin="invoices.account_id")
COUNTRY = Field("accounts.country", "country", "country|land|Land")
ISSUED = Field("invoices.issued_on", "issued_on", "invoice date|factuurdatum|Rechnungsdatum", "day")
INVOICED = Field("invoices.amount", "invoice_amount", "invoice amount|factuurbedrag|Rechnungsbetrag", "money",
                 twin="invoices.seats * invoices.seat_price")

INVOICES = Subject(
    "billing", "invoices", "invoices|facturen|Rechnungen",
    {"accounts": "invoices.account_id", "plans": "invoices.plan_id"},
    days=(ISSUED, Field("invoices.paid_on", "paid_on", "", "day")),
    amounts=(INVOICED, Field("invoices.seats", "seats", "seat count|licentieaantal|Lizenzzahl", "whole"),
             Field("invoices.credit", "credit", "credit|tegoed|Gutschrift", "money", nullable=True)),
    labels=(ACCOUNT, COUNTRY, Field("plans.name", "plan", "plan|abonnement|Tarif", "entity", twin="plans.code"),
            Field("accounts.segment", "segment", "segment|segment|Segment", nullable=True),
            Field("invoices.status", "status", "status|status|Status"),
            Field("invoices.is_renewal", "is_renewal", "renewal|verlenging|Verlängerung", "flag"),
            Field("accounts.is_partner", "is_partner", "partner|partner|Partner", "flag")),
    rules=(Filter("that are paid|die betaald zijn|mit Status bezahlt",
                  ("invoices.status = 'paid'", "invoices.paid_on IS NOT NULL"),
                  (("filter changed", "invoices.status <> 'open'"), ("filter changed", "invoices.status <> 'void'"))),),
    child=("payments", "invoice_id", "payment|betaling|Zahlung"),
)
PAYMENTS = Subject(
    "billing", "payments", "payments|betalingen|Zahlungen",
    {"invoices": "payments.invoice_id", "accounts": "invoices.account_id"},
    days=(Field("payments.received_on", "received_on", "date of receipt|ontvangstdatum|Eingangsdatum", "day"), ISSUED),
    amounts=(Field("payments.amount", "paid_amount", "amount received|ontvangen bedrag|Zahlbetrag", "money"),
             Field("payments.fee", "fee", "fee|transactiekosten|Gebühr", "money")),
    labels=(ACCOUNT, COUNTRY, Field("payments.method", "method", "payment method|betaalwijze|Zahlungsart"),
            Field("payments.is_disputed", "is_disputed", "disputed|betwist|strittig", "flag")),
)
ORDERS = Subject(
    "shop", "orders", "orders|bestellingen|Bestellungen",
    {"customers": "orders.customer_id", "products": "orders.product_id", "stores": "orders.store_id"},
    days=(Field("orders.order_date", "order_date", "order date|besteldatum|Bestelldatum", "day"),
          Field("orders.ship_date", "ship_date", "", "day")),
    amounts=(Field("orders.total", "order_value", "order value|orderwaarde|Bestellwert", "money",
                   twin="orders.quantity * orders.unit_price"),
             Field("orders.quantity", "quantity", "quantity|hoeveelheid|Menge", "whole"),
             Field("orders.shipping_cost", "shipping", "shipping cost|verzendkosten|Versandkosten", "money", nullable=True)),
    labels=(Field("customers.name", "customer", "customer|klant|Kunde", "entity", twin="orders.customer_id"),
            Field("products.name", "product", "product|product|Produkt", "entity", twin="orders.product_id"),
            Field("products.category", "category", "category|categorie|Kategorie"),
            Field("customers.region", "region", "region|regio|Region"),
            Field("customers.tier", "tier", "loyalty tier|klantniveau|Treuestufe", nullable=True),
            Field("stores.city", "city", "store city|winkelstad|Filialstadt", nullable=True),
            Field("orders.status", "status", "status|status|Status"),
            Field("orders.is_gift", "is_gift", "gift|cadeau|Geschenk", "flag"),
            Field("customers.is_member", "is_member", "member|lid|Mitglied", "flag")),
    rules=(Filter("that were shipped|die verzonden zijn|mit Status versandt",
                  ("orders.status = 'shipped'", "orders.ship_date IS NOT NULL"),
                  (("filter changed", "orders.status <> 'pending'"), ("filter changed", "orders.status <> 'cancelled'"))),),
    child=("tickets", "order_id", "support ticket|supportticket|Supportanfrage"), optional="stores",
)
VISITS = Subject(
    "clinic", "visits", "visits|bezoeken|Besuche",
    {"patients": "visits.patient_id", "doctors": "visits.doctor_id", "departments": "doctors.department_id"},
    days=(Field("visits.visit_date", "visit_date", "visit date|bezoekdatum|Besuchsdatum", "day"),
          Field("visits.booked_date", "booked_date", "", "day")),
    amounts=(Field("visits.fee", "fee", "fee|honorarium|Honorar", "money"),
             Field("visits.minutes", "duration", "duration|duur|Dauer", "whole"),
             Field("visits.rating", "rating", "rating|beoordeling|Bewertung", "whole", nullable=True)),
    labels=(Field("doctors.name", "doctor", "doctor|arts|Arzt", "entity", twin="visits.doctor_id"),
            Field("patients.name", "patient", "patient|patiënt|Patient", "entity", twin="visits.patient_id"),
            Field("departments.name", "department", "department|afdeling|Abteilung", "entity", twin="departments.code"),
            Field("patients.insurer", "insurer", "insurer|verzekeraar|Versicherer", nullable=True),
            Field("visits.kind", "kind", "kind of visit|soort bezoek|Besuchsart"),
            Field("visits.is_urgent", "is_urgent", "urgent|spoed|dringend", "flag"),
            Field("doctors.is_senior", "is_senior", "senior doctor|senior arts|Oberarzt", "flag")),
    child=("prescriptions", "visit_id", "prescription|recept|Verordnung"),
)
SUBJECTS = (INVOICES, INVOICES, PAYMENTS, ORDERS, ORDERS, ORDERS, VISITS, VISITS, VISITS)
