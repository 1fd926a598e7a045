from django.contrib import admin
from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

from chat.trying import try_a_question

from .admin.confining import confine
from .health import health
from .signon import views as signon

admin.autodiscover()
confine(admin.site)

urlpatterns = [
    path("admin/try/", admin.site.admin_view(try_a_question), name="try_a_question"),
    path("admin/", admin.site.urls),
    path("sign-on", signon.begin, name="sign-on"),
    path("sign-on/done", signon.finish, name="sign-on-done"),
    path("api/health", health, name="health"),
    path("api/schema", SpectacularAPIView.as_view(), name="schema"),
    path("", include("broncobot.pages.urls")),
    path("", include("corpus.urls")),
    path("", include("helpdesk.urls")),
    path("", include("chat.urls")),
    path("", include("analytics.urls")),
]
