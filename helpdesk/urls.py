from django.urls import path

from .views import replies

urlpatterns = [path("replies/<uuid:public_id>", replies, name="handoff-replies")]
