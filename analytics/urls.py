from django.urls import path

from .views.audit import audit, decide_finding, subscribe
from .views.dashboard import dashboard
from .views.gaps import change_gap, gaps
from .views.log import entry, log, mark_false_alarm

urlpatterns = [
    path("analytics", dashboard, name="analytics"),
    path("analytics.json", dashboard, {"format": "json"}, name="analytics_json"),
    path("analytics.csv", dashboard, {"format": "csv"}, name="analytics_csv"),
    path("analytics/log", log, name="analytics_log"),
    path("analytics/log.json", log, {"format": "json"}, name="analytics_log_json"),
    path("analytics/log.csv", log, {"format": "csv"}, name="analytics_log_csv"),
    path("analytics/log/<uuid:public_id>", entry, name="analytics_entry"),
    path("analytics/log/<uuid:public_id>/false-alarm", mark_false_alarm, name="analytics_false_alarm"),
    path("analytics/gaps", gaps, name="analytics_gaps"),
    path("analytics/gaps/<int:pk>", change_gap, name="analytics_gap"),
    path("analytics/audit", audit, name="analytics_audit"),
    path("analytics/audit.csv", audit, {"format": "csv"}, name="analytics_audit_csv"),
    path("analytics/audit/<int:pk>", decide_finding, name="analytics_finding"),
    path("analytics/audit/weekly", subscribe, name="analytics_subscribe"),
]
